/* text2otf2 DIRECTORY < events.txt  ->  DIRECTORY/traces.otf2.   cc text2otf2.c -o text2otf2 -lopen-trace-format2
 * CREATOR in the environment names the tracer to imitate. Times are microseconds. Communicator 0 is MPI_COMM_WORLD. Lines:
 *   ranks N | comm ID r,r,.. | inter ID r,r|self r,r|self | on RANK THREAD | offset TIME OFFSET
 *   cart COMM size,size,.. periodic,periodic,.. | threads (Score-P's topology of processes by threads)
 *   T E|L NAME | T send|recv PEER COMM TAG BYTES | T isend|irecv PEER COMM TAG BYTES REQ | T post|done|cancel|icoll REQ
 *   T cbegin | T cend OP COMM ROOT SENT RECEIVED | T idone OP COMM ROOT SENT RECEIVED REQ | T flush STOP | T off | T on
 *   T put PEER BYTES | T fence      (on a window over MPI_COMM_WORLD)
 */
#include <otf2/otf2.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static OTF2_FlushType pre(void *u, OTF2_FileType t, OTF2_LocationRef l, void *c, bool f) { return OTF2_FLUSH; }
static char *names[256], comms[16][3][200], carts[16][3][200];
static int regions, ncomms, ncarts, threads, dimensions, ranks, nloc, strings, groups = 2;
static uint64_t locs[256], counts[256];
static OTF2_GlobalDefWriter *g;
static int region(char *s) {
    for (int i = 0; i < regions; i++) if (!strcmp(names[i], s)) return i;
    names[regions] = strdup(s);
    return regions++;
}
static int str(const char *s) { OTF2_GlobalDefWriter_WriteString(g, strings, s); return strings++; }
static int group(char *list) {
    uint64_t m[64]; int n = 0, self = !strcmp(list, "self");
    if (!self) for (char *p = strtok(list, ","); p; p = strtok(0, ",")) m[n++] = atoi(p);
    OTF2_GlobalDefWriter_WriteGroup(g, groups, 0, self ? OTF2_GROUP_TYPE_COMM_SELF : OTF2_GROUP_TYPE_COMM_GROUP,
                                    OTF2_PARADIGM_MPI, OTF2_GROUP_FLAG_NONE, n, m);
    return groups++;
}
/* As MPI numbers a communicator's ranks: the last dimension is the fastest. */
static void cart(int id, int comm, char *sizes, char *periodic) {
  uint32_t refs[8], size[8], at[8]; int n = 0, all = 1;
  for (char *p = strtok(sizes, ","); p; p = strtok(0, ","), n++) {
    all *= size[n] = atoi(p);
    OTF2_GlobalDefWriter_WriteCartDimension(g, refs[n] = dimensions++, 0, size[n], periodic[2 * n] == '1');
  }
  OTF2_GlobalDefWriter_WriteCartTopology(g, id, 0, comm, n, refs);
  for (int rank = 0; rank < all; rank++) {
    for (int d = n - 1, rest = rank; d >= 0; rest /= size[d--]) at[d] = rest % size[d];
    OTF2_GlobalDefWriter_WriteCartCoordinate(g, id, rank, n, at);
  }
}
int main(int argc, char **argv) {
    static const OTF2_FlushCallbacks flush = {pre, NULL};
    OTF2_Archive *a = OTF2_Archive_Open(argv[1], "traces", OTF2_FILEMODE_WRITE, 1 << 20, 1 << 20, OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE);
    OTF2_Archive_SetFlushCallbacks(a, &flush, NULL); OTF2_Archive_SetSerialCollectiveCallbacks(a);
    OTF2_Archive_SetCreator(a, getenv("CREATOR") ? getenv("CREATOR") : "text2otf2"); OTF2_Archive_OpenEvtFiles(a); OTF2_Archive_OpenDefFiles(a);
    OTF2_EvtWriter *w = 0; OTF2_DefWriter *d = 0; char line[400], k[40], rest[300]; long t, v[6], last = 0;
    while (fgets(line, sizeof line, stdin)) {
        if (sscanf(line, "ranks %d", &ranks) == 1) continue;
        if (sscanf(line, "comm %s %s", comms[ncomms][0], comms[ncomms][1]) == 2
            || sscanf(line, "inter %s %s %s", comms[ncomms][0], comms[ncomms][1], comms[ncomms][2]) == 3) { ncomms++; continue; }
        if (sscanf(line, "cart %s %s %s", carts[ncarts][0], carts[ncarts][1], carts[ncarts][2]) == 3) { ncarts++; continue; }
    if (!strcmp(line, "threads\n")) { threads = 1; continue; }
    if (sscanf(line, "on %ld %ld", v, v + 1) == 2) {
            locs[nloc] = v[1] << 32 | v[0];
            w = OTF2_Archive_GetEvtWriter(a, locs[nloc]); d = OTF2_Archive_GetDefWriter(a, locs[nloc++]); continue;
        }
        if (sscanf(line, "offset %ld %ld", v, v + 1) == 2) { OTF2_DefWriter_WriteClockOffset(d, v[0], v[1], 0); continue; }
        rest[0] = 0;
        if (sscanf(line, "%ld %s %[^\n]", &t, k, rest) < 2) continue;
        sscanf(rest, "%ld %ld %ld %ld %ld %ld", v, v + 1, v + 2, v + 3, v + 4, v + 5);
        last = t > last ? t : last; counts[nloc - 1]++;
#define IS(x) else if (!strcmp(k, x))
        if (0) ;
        IS("E") OTF2_EvtWriter_Enter(w, 0, t, region(rest));
        IS("L") OTF2_EvtWriter_Leave(w, 0, t, region(rest));
        IS("send") OTF2_EvtWriter_MpiSend(w, 0, t, v[0], v[1], v[2], v[3]);
        IS("recv") OTF2_EvtWriter_MpiRecv(w, 0, t, v[0], v[1], v[2], v[3]);
        IS("isend") OTF2_EvtWriter_MpiIsend(w, 0, t, v[0], v[1], v[2], v[3], v[4]);
        IS("irecv") OTF2_EvtWriter_MpiIrecv(w, 0, t, v[0], v[1], v[2], v[3], v[4]);
        IS("post") OTF2_EvtWriter_MpiIrecvRequest(w, 0, t, v[0]);
        IS("done") OTF2_EvtWriter_MpiIsendComplete(w, 0, t, v[0]);
        IS("cancel") OTF2_EvtWriter_MpiRequestCancelled(w, 0, t, v[0]);
        IS("icoll") OTF2_EvtWriter_NonBlockingCollectiveRequest(w, 0, t, v[0]);
        IS("idone") OTF2_EvtWriter_NonBlockingCollectiveComplete(w, 0, t, v[0], v[1], v[2], v[3], v[4], v[5]);
        IS("cbegin") OTF2_EvtWriter_MpiCollectiveBegin(w, 0, t);
        IS("cend") OTF2_EvtWriter_MpiCollectiveEnd(w, 0, t, v[0], v[1], v[2], v[3], v[4]);
        IS("flush") OTF2_EvtWriter_BufferFlush(w, 0, t, v[0]);
        IS("put") OTF2_EvtWriter_RmaPut(w, 0, t, 0, v[0], v[1], 0);
        IS("fence") OTF2_EvtWriter_RmaCollectiveEnd(w, 0, t, OTF2_COLLECTIVE_OP_BARRIER, OTF2_RMA_SYNC_LEVEL_PROCESS, 0, -1, 0, 0);
        IS("off") OTF2_EvtWriter_MeasurementOnOff(w, 0, t, OTF2_MEASUREMENT_OFF);
        IS("on") OTF2_EvtWriter_MeasurementOnOff(w, 0, t, OTF2_MEASUREMENT_ON);
        else { fprintf(stderr, "unknown: %s", line); return 1; }
    }
    for (int i = 0; i < nloc; i++) {
        OTF2_Archive_CloseEvtWriter(a, OTF2_Archive_GetEvtWriter(a, locs[i]));
        OTF2_Archive_CloseDefWriter(a, OTF2_Archive_GetDefWriter(a, locs[i]));
    }
    OTF2_Archive_CloseEvtFiles(a); OTF2_Archive_CloseDefFiles(a);
    g = OTF2_Archive_GetGlobalDefWriter(a);
    OTF2_GlobalDefWriter_WriteClockProperties(g, 1000000, 0, last, OTF2_UNDEFINED_TIMESTAMP);
    str(""); int node = str("node"), file = str("app.c"), mpi = str("MPI"); uint64_t all[64];
    OTF2_GlobalDefWriter_WriteSystemTreeNode(g, 0, node, node, OTF2_UNDEFINED_SYSTEM_TREE_NODE);
    for (int i = 0; i < ranks; i++) {
        sprintf(line, "MPI Rank %d", (int)(all[i] = i));
        OTF2_GlobalDefWriter_WriteLocationGroup(g, i, str(line), OTF2_LOCATION_GROUP_TYPE_PROCESS, 0, OTF2_UNDEFINED_LOCATION_GROUP);
    }
    for (int i = 0; i < nloc; i++)
        OTF2_GlobalDefWriter_WriteLocation(g, locs[i], str(locs[i] >> 32 ? "Thread" : "Master thread"), OTF2_LOCATION_TYPE_CPU_THREAD, counts[i], (uint32_t)locs[i]);
    for (int i = 0; i < regions; i++) {
        int s = str(names[i]), m = !strncmp(names[i], "MPI_", 4), omp = names[i][0] == '!';
        OTF2_GlobalDefWriter_WriteRegion(g, i, s, s, 0, omp && strstr(names[i], "barrier") ? OTF2_REGION_ROLE_IMPLICIT_BARRIER : OTF2_REGION_ROLE_FUNCTION,
            m ? OTF2_PARADIGM_MPI : omp ? OTF2_PARADIGM_OPENMP : OTF2_PARADIGM_COMPILER, 0, m ? mpi : file, m ? 0 : 10 * i + 1, m ? 0 : 10 * i + 9);
    }
    for (int i = 0; i < 2; i++)
        OTF2_GlobalDefWriter_WriteGroup(g, i, 0, i ? OTF2_GROUP_TYPE_COMM_GROUP : OTF2_GROUP_TYPE_COMM_LOCATIONS, OTF2_PARADIGM_MPI, 0, ranks, all);
    OTF2_GlobalDefWriter_WriteComm(g, 0, str("MPI_COMM_WORLD"), 1, OTF2_UNDEFINED_COMM, 0);
    OTF2_GlobalDefWriter_WriteRmaWin(g, 0, 0, 0, 0);
    for (int i = 0; i < ncomms; i++) {
        int one = group(comms[i][1]);
        if (comms[i][2][0]) OTF2_GlobalDefWriter_WriteInterComm(g, atoi(comms[i][0]), 0, one, group(comms[i][2]), 0, 0);
        else OTF2_GlobalDefWriter_WriteComm(g, atoi(comms[i][0]), 0, one, 0, 0);
    }
    if (threads) {
    for (int i = 0; i < 2; i++)
      OTF2_GlobalDefWriter_WriteGroup(g, groups++, 0, i ? OTF2_GROUP_TYPE_COMM_GROUP : OTF2_GROUP_TYPE_COMM_LOCATIONS, OTF2_PARADIGM_MEASUREMENT_SYSTEM, 0, ranks, all);
    OTF2_GlobalDefWriter_WriteComm(g, 99, 0, groups - 1, OTF2_UNDEFINED_COMM, 0);
    sprintf(line, "%d,1", ranks);
    cart(0, 99, line, "0,0");
  }
  for (int i = 0; i < ncarts; i++) cart(threads + i, atoi(carts[i][0]), carts[i][1], carts[i][2]);
  return OTF2_Archive_Close(a);
}
