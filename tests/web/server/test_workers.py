"""Several workers: their connections, and what they import as they start."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.web.servers import Server, Table, server_on, sql

SCENE = {"characters": [{"name": "Ann"}]}


def test_workers_run_no_python_file_in_the_current_folder(tmp_path):
    for name in ("random", "signal", "pickle"):
        (tmp_path / f"{name}.py").write_text("open('ran', 'w')")
    # Uvicorn would pass the number of a fork's stdin to the workers, which do not have that file.
    prelude = f"import os, sys; os.chdir({str(tmp_path)!r}); sys.stdin = None"
    server = Server(tmp_path / "tables", "--workers", "2", prelude=prelude)
    server.forks_workers = False
    table = Table(server, SCENE)
    with server:
        table.play("note", text="Hello")
    assert not (tmp_path / "ran").exists()


def test_exports_leave_no_connections_open_and_too_many_workers_are_refused(tmp_path):
    with server_on("postgres", tmp_path) as server:
        server.flags = ()
        table = Table(server, SCENE)
        with server, ThreadPoolExecutor(8) as pool:
            narrator = table.browser()
            answers = pool.map(lambda _: narrator.get(f"/tables/{table.id}/export").status_code, range(16))
            assert set(answers) == {200}
            # Those of the two pages that signed the Narrator in, and this one. Two exports may still be closing.
            ((held,),) = sql(server, "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()")
            assert held <= 5
        done = server.run("serve", "--port", server.port, "--workers", 64)
        assert (done.returncode, "--workers 64: could need 580 connections" in done.stderr) == (2, True)
