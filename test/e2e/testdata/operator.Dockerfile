FROM scratch
COPY mpi-operator /mpi-operator
ENTRYPOINT ["/mpi-operator"]
