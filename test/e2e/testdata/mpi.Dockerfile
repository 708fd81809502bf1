# Open MPI with sshd, for when MPI_IMAGE is not set.
FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends openmpi-bin openssh-server openssh-client \
    && mkdir -p /run/sshd \
    && printf 'StrictHostKeyChecking no\nUserKnownHostsFile /dev/null\n' >>/etc/ssh/ssh_config \
    && echo 'StrictModes no' >>/etc/ssh/sshd_config
