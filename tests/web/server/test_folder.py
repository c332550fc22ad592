from tests.support.web.servers import Server

PUBLISHED = "PR1PeICCV2Fg0-LGCgT5IHXWyxKKEvrpa5ymeahsKybRAkqltuD3jLaymZR88Ok8"  # no server accepts it


def test_the_key_that_came_with_the_source_is_replaced_and_any_other_is_kept(tmp_path):
    secret = tmp_path / "secret"
    secret.write_text(PUBLISHED)
    Server(tmp_path).answer("table", "list")
    fresh = secret.read_text()
    assert fresh != PUBLISHED
    assert len(fresh) == 64
    Server(tmp_path).answer("table", "list")
    assert secret.read_text() == fresh
