/* The ways to complete a request, each on a ring of its own stride: 1 to 6. Needs at least 13 ranks. */
#include <mpi.h>

static int rank, size;
static char out[64], in[64];

static int to(int stride) { return (rank + stride) % size; }
static int from(int stride) { return (rank - stride + size) % size; }

static void start(int stride, int source, MPI_Request *requests)
{
    MPI_Irecv(in, 64, MPI_CHAR, source, stride, MPI_COMM_WORLD, &requests[0]);
    MPI_Isend(out, 64, MPI_CHAR, to(stride), stride, MPI_COMM_WORLD, &requests[1]);
}

int main(int argc, char **argv)
{
    MPI_Request requests[2], persistent[2];
    int done, index, indices[2];

    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Recv_init(in, 64, MPI_CHAR, from(1), 1, MPI_COMM_WORLD, &persistent[0]);
    MPI_Send_init(out, 64, MPI_CHAR, to(1), 1, MPI_COMM_WORLD, &persistent[1]);
    for (int iteration = 0; iteration < 2; iteration++) {
        MPI_Startall(2, persistent);
        MPI_Waitall(2, persistent, MPI_STATUSES_IGNORE);

        start(2, from(2), requests);
        for (done = 0; !done;) MPI_Test(&requests[0], &done, MPI_STATUS_IGNORE);
        MPI_Wait(&requests[1], MPI_STATUS_IGNORE);

        start(3, from(3), requests);
        MPI_Waitany(2, requests, &index, MPI_STATUS_IGNORE);
        MPI_Waitany(2, requests, &index, MPI_STATUS_IGNORE);

        start(4, MPI_ANY_SOURCE, requests);
        MPI_Wait(&requests[0], MPI_STATUS_IGNORE);
        MPI_Wait(&requests[1], MPI_STATUS_IGNORE);

        MPI_Isend(out, 64, MPI_CHAR, to(5), 5, MPI_COMM_WORLD, &requests[1]);
        MPI_Recv(in, 64, MPI_CHAR, from(5), MPI_ANY_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        MPI_Wait(&requests[1], MPI_STATUS_IGNORE);

        start(6, from(6), requests);
        MPI_Waitsome(1, requests, &done, indices, MPI_STATUSES_IGNORE);
        MPI_Wait(&requests[1], MPI_STATUS_IGNORE);
    }
    MPI_Finalize();
    return 0;
}
