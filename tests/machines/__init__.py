"""A real machine under QEMU, as the oracle for `lab forecast --connect`."""
