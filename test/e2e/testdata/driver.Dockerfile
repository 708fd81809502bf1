FROM scratch
COPY driver /driver
ENTRYPOINT ["/driver"]
