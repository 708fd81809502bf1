# `make image` builds the static binary, and gives its folder as the context.
FROM scratch
COPY batch-lifecycle /batch-lifecycle
USER 65532:65532
ENTRYPOINT ["/batch-lifecycle"]
