# Builds Debian from its packages. root/ contains them already unpacked, which is
# enough for dpkg to run and install them properly.
FROM scratch
COPY root/ /
RUN export DEBIAN_FRONTEND=noninteractive && \
    printf '#!/bin/sh\nexit 101\n' > /usr/sbin/policy-rc.d && chmod +x /usr/sbin/policy-rc.d && \
    ln -s mawk /usr/bin/awk && \
    dpkg --force-depends --force-unsafe-io --install /debs/base-passwd_*.deb /debs/base-files_*.deb && \
    dpkg --force-depends --force-unsafe-io --path-exclude '/usr/share/locale/*' --unpack /debs/*.deb && \
    dpkg --force-unsafe-io --configure --pending && \
    echo 'deb http://deb.debian.org/debian bookworm main' > /etc/apt/sources.list && \
    rm -r /debs
