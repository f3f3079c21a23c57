from lab.core.filesystem import PLAIN_FOLDER, Entry, Listing, file_entry, resolved


def test_links_are_followed_as_the_kernel_would():
    links = {"/var/run": "/run", "/bin": "usr/bin", "/usr/bin/sh": "../../loop", "/loop": "loop"}
    disk = {path: Entry("link", 0o777, 0, 0, target) for path, target in links.items()}.get

    assert resolved(disk, "/var/run/app/x") == "/run/app/x"
    assert resolved(disk, "/bin/sh", follow_last=False) == "/usr/bin/sh"
    assert resolved(disk, "/bin/sh") == "/loop"


def test_a_listing_returns_the_entries_that_it_was_given():
    entries = {
        "/a": file_entry(b"mine", 0o644),
        "/\udce9": Entry("link", 0o777, 2**32 - 2, 5, "\udcff\n"),
        "": PLAIN_FOLDER,
    }

    assert dict(Listing(entries).items()) == entries
