/* Small MPI programs for 4 ranks; the first argument picks one. work(ms) computes. */
#include <mpi.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef SIMULATED
#define work(ms) smpi_execute_flops((ms) * 1e6)
#else
#define work(ms) usleep((ms) * 1000)
#endif
#define IS(x) (!strcmp(argv[1], x))
#define W MPI_COMM_WORLD
#define NO MPI_STATUS_IGNORE
int main(int argc, char **argv) {
    int r, n, flag, counts[4] = {200, 200, 200, 200}, places[4] = {0, 200, 400, 600};
    char *a = calloc(1, 4 << 20), *b = calloc(1, 4 << 20);
    MPI_Request q[2];
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(W, &r);
    MPI_Comm_size(W, &n);
    MPI_Barrier(W);
    if (IS("iprobe")) { /* 12 times, rank 0 works for 10 to 120 ms, and the others poll for its message */
        for (int i = 1; i <= 12; i++) {
            if (r == 0) { work(10 * i); for (int to = 1; to < n; to++) MPI_Send(a, 8, MPI_CHAR, to, 1, W); }
            else { do MPI_Iprobe(0, 1, W, &flag, NO); while (!flag); MPI_Recv(b, 8, MPI_CHAR, 0, 1, W, NO); }
        }
    } else if (IS("slower")) { /* no polling: the receivers work 2% longer than their sender */
        for (int i = 1; i <= 12; i++) {
            work(r == 0 ? 50 : 51);
            if (r == 0) for (int to = 1; to < n; to++) MPI_Send(a, 8, MPI_CHAR, to, 1, W);
            else MPI_Recv(b, 8, MPI_CHAR, 0, 1, W, NO);
            MPI_Barrier(W);
        }
    } else if (IS("overlap")) { /* all work for 200 ms, and test a message now and then */
        MPI_Irecv(b, 8, MPI_CHAR, (r + n - 1) % n, 1, W, q);
        for (int i = 0; i < 20; i++) { work(10); MPI_Test(q, &flag, NO); }
        MPI_Send(a, 8, MPI_CHAR, (r + 1) % n, 1, W);
        do MPI_Test(q, &flag, NO); while (!flag);
    } else if (IS("iallreduce")) { /* rank 1 is 200 ms late */
        if (r == 1) work(200);
        MPI_Iallreduce(a, b, 1, MPI_INT, MPI_SUM, W, q);
        MPI_Wait(q, NO);
    } else if (IS("pscw")) { /* rank 0 opens its window 200 ms late to the others */
        MPI_Win win; MPI_Group all, some; int zero = 0;
        MPI_Win_create(a, 64, 1, MPI_INFO_NULL, W, &win);
        MPI_Comm_group(W, &all);
        if (r == 0) { MPI_Group_excl(all, 1, &zero, &some); work(200); MPI_Win_post(some, 0, win); MPI_Win_wait(win); }
        else { MPI_Group_incl(all, 1, &zero, &some); MPI_Win_start(some, 0, win); MPI_Put(b, 8, MPI_CHAR, 0, 8 * r, 8, MPI_CHAR, win); MPI_Win_complete(win); }
        MPI_Win_free(&win);
    } else if (IS("sizes")) { /* each rank has 800 bytes to give, and so has a root */
        MPI_Allreduce(a, b, 100, MPI_DOUBLE, MPI_SUM, W); MPI_Bcast(a, 100, MPI_DOUBLE, 1, W); MPI_Reduce(a, b, 100, MPI_DOUBLE, MPI_SUM, 2, W);
        MPI_Gather(a, 100, MPI_DOUBLE, b, 100, MPI_DOUBLE, 3, W); MPI_Scatter(a, 25, MPI_DOUBLE, b, 25, MPI_DOUBLE, 1, W);
        MPI_Allgather(a, 100, MPI_DOUBLE, b, 100, MPI_DOUBLE, W); MPI_Alltoall(a, 25, MPI_DOUBLE, b, 25, MPI_DOUBLE, W);
        MPI_Scan(a, b, 100, MPI_DOUBLE, MPI_SUM, W); MPI_Exscan(a, b, 100, MPI_DOUBLE, MPI_SUM, W);
        MPI_Alltoallv(a, counts, places, MPI_CHAR, b, counts, places, MPI_CHAR, W); MPI_Scatterv(a, counts, places, MPI_CHAR, b, 200, MPI_CHAR, 1, W);
        MPI_Gatherv(a, 200, MPI_CHAR, b, counts, places, MPI_CHAR, 1, W); MPI_Allgatherv(a, 200, MPI_CHAR, b, counts, places, MPI_CHAR, W);
        MPI_Reduce_scatter(a, b, counts, MPI_SIGNED_CHAR, MPI_SUM, W); MPI_Reduce_scatter_block(a, b, 25, MPI_DOUBLE, MPI_SUM, W);
    } else if (IS("deadlock")) { /* ranks 1 and 2 each send first, and too much to be buffered */
        work(10);
        if (r == 1 || r == 2) { MPI_Send(a, 1000000, MPI_CHAR, 3 - r, 1, W); MPI_Recv(b, 1000000, MPI_CHAR, 3 - r, 1, W, NO); }
    }
    MPI_Barrier(W);
    return MPI_Finalize();
}
