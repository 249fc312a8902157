/* The skeleton of a heat solver on a grid of ranks: a set-up, a main loop with a halo, and output.
 *
 * usage: heat COLUMNS STEPS
 *
 * Rank 0 reads the input alone. The first column holds a flame, whose chemistry is extra work.
 */
#include <mpi.h>
#include <stdlib.h>
#include "work.h"

#define WORLD MPI_COMM_WORLD
#define EDGE 2048
static int rank, size, columns;
static double out[2][EDGE], in[2][EDGE];

static void exchange_along(int lower, int upper)
{
    MPI_Request requests[4];
    MPI_Irecv(in[0], EDGE, MPI_DOUBLE, lower, 0, WORLD, &requests[0]);
    MPI_Irecv(in[1], EDGE, MPI_DOUBLE, upper, 1, WORLD, &requests[1]);
    MPI_Isend(out[0], EDGE, MPI_DOUBLE, lower, 1, WORLD, &requests[2]);
    MPI_Isend(out[1], EDGE, MPI_DOUBLE, upper, 0, WORLD, &requests[3]);
    MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
}

static void exchange_halo(void)
{
    int x = rank % columns;
    exchange_along(x > 0 ? rank - 1 : MPI_PROC_NULL, x < columns - 1 ? rank + 1 : MPI_PROC_NULL);
    exchange_along(rank >= columns ? rank - columns : MPI_PROC_NULL,
                   rank + columns < size ? rank + columns : MPI_PROC_NULL);
}

int main(int argc, char **argv)
{
    double own = 0, all;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank);
    MPI_Comm_size(WORLD, &size);
    if (argc != 3 || (columns = atoi(argv[1])) < 1 || size % columns) return usage(rank, "heat COLUMNS STEPS");

    if (rank == 0) work(30000);
    MPI_Bcast(out, EDGE, MPI_DOUBLE, 0, WORLD);

    for (int step = 1; step <= atoi(argv[2]); step++) {
        exchange_halo();
        work(2000 + (rank % columns == 0 ? 1200 : 0) + mix(rank, step) % 100);
        MPI_Allreduce(&own, &all, 1, MPI_DOUBLE, MPI_MIN, WORLD);
        if (step % 10 == 0) MPI_Reduce(&own, &all, 1, MPI_DOUBLE, MPI_SUM, 0, WORLD);
    }

    work(3000);
    MPI_Barrier(WORLD);
    MPI_Finalize();
    return 0;
}
