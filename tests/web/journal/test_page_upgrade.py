"""Pages that the release stored lose nothing, and their players' text is made again."""

from tests.support.web.servers import make_blank

RELEASED_PAGE = """
import django, os, pathlib
from django.core.management import call_command
pathlib.Path(os.environ["SOTERION_DATA"], "secret").write_text("a key")
os.environ["DJANGO_SETTINGS_MODULE"] = "soterion.web.settings"
django.setup()
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from soterion.web.models import JournalPage, PageVersion

old = MigrationExecutor(connection).migrate([("web", "0011_seat_requests")]).apps
campaign = old.get_model("web", "Campaign").objects.create(id="t")
text = "[[Mimic|Chest]] %%![](picture:ab)%%"
old.get_model("web", "JournalPage").objects.create(
    campaign=campaign, key="p", title="Inn", text=text, open_text=text, open_words=" mimic", open_pictures="ab"
)
call_command("migrate", verbosity=0)
page, version = JournalPage.objects.get(), PageVersion.objects.get()
print((page.open_text, page.open_words, page.open_pictures, page.text == version.text == text))
"""


def test_a_released_page_no_longer_gives_players_its_comments_and_true_names(unstarted):
    make_blank(unstarted)
    printed = unstarted.run_python(RELEASED_PAGE)
    assert printed.strip() == str(("[[Chest]]", " inn chest", "", True))
