/* Writes a small OTF2 archive with the features that our recorded traces lack.
 *
 *   otf2_features DIRECTORY events|contexts
 *
 * Three ranks have the locations 0, 128 and 256; rank 0 also has a thread and a GPU stream. Rank 2 has ids of its own
 * for regions and communicators, and a clock that is 5 ticks late at tick 0 and 25 at tick 2000.
 */
#include <otf2/otf2.h>
#include <string.h>

enum { MAIN, SOLVE, SEND, RECV, IBCAST, WAIT, KERNEL, REGIONS };
enum { WORLD = 5, REVERSED = 9, BRIDGE = 11, NONE = OTF2_UNDEFINED_UINT32 };
static const char *NAMES[] = {"main", "solve", "MPI_Send", "MPI_Recv", "MPI_Ibcast", "MPI_Wait", "kernel"};
static const uint64_t HELPER = 1ULL << 32, STREAM = 2ULL << 32, RANKS[] = {0, 128, 256};
static OTF2_GlobalDefWriter *defs;

static OTF2_FlushType flush(void *user, OTF2_FileType type, OTF2_LocationRef location, void *caller, bool last)
{
    return OTF2_FLUSH;
}

static OTF2_StringRef string(const char *text)
{
    static OTF2_StringRef next;
    OTF2_GlobalDefWriter_WriteString(defs, next, text);
    return next++;
}

static void group(int id, OTF2_GroupType type, int size, const uint64_t *members)
{
    OTF2_GlobalDefWriter_WriteGroup(defs, id, string(""), type, OTF2_PARADIGM_MPI, OTF2_GROUP_FLAG_NONE, size, members);
}

static void write_definitions(void)
{
    OTF2_GlobalDefWriter_WriteClockProperties(defs, 1000000000, 0, 1000, OTF2_UNDEFINED_TIMESTAMP);
    OTF2_StringRef empty = string(""), file = string("demo.c");
    OTF2_GlobalDefWriter_WriteSystemTreeNode(defs, 0, empty, empty, NONE);
    for (int rank = 0; rank < 3; rank++) { /* The groups count downwards, so they do not give the ranks. */
        OTF2_GlobalDefWriter_WriteLocationGroup(defs, 2 - rank, empty, OTF2_LOCATION_GROUP_TYPE_PROCESS, 0, NONE);
        OTF2_GlobalDefWriter_WriteLocation(defs, RANKS[rank], string("main"), OTF2_LOCATION_TYPE_CPU_THREAD, 0, 2 - rank);
    }
    OTF2_GlobalDefWriter_WriteLocationGroup(defs, 3, empty, OTF2_LOCATION_GROUP_TYPE_ACCELERATOR, 0, 2);
    OTF2_GlobalDefWriter_WriteLocation(defs, HELPER, string("helper"), OTF2_LOCATION_TYPE_CPU_THREAD, 0, 2);
    OTF2_GlobalDefWriter_WriteLocation(defs, STREAM, string("stream"), OTF2_LOCATION_TYPE_ACCELERATOR_STREAM, 0, 3);
    for (int i = 0; i < REGIONS; i++) {
        OTF2_StringRef name = string(NAMES[i]);
        OTF2_GlobalDefWriter_WriteRegion(defs, i, name, name, empty, OTF2_REGION_ROLE_FUNCTION, OTF2_PARADIGM_USER, 0,
                                         i <= SOLVE ? file : empty, i <= SOLVE, 0);
    }
    group(0, OTF2_GROUP_TYPE_COMM_LOCATIONS, 3, RANKS);
    group(1, OTF2_GROUP_TYPE_COMM_GROUP, 3, (uint64_t[]){0, 1, 2});
    group(2, OTF2_GROUP_TYPE_COMM_GROUP, 2, (uint64_t[]){2, 0});
    group(3, OTF2_GROUP_TYPE_COMM_GROUP, 1, (uint64_t[]){1});
    OTF2_GlobalDefWriter_WriteComm(defs, WORLD, empty, 1, NONE, 0);
    OTF2_GlobalDefWriter_WriteComm(defs, REVERSED, empty, 2, WORLD, 0);
    OTF2_GlobalDefWriter_WriteInterComm(defs, BRIDGE, empty, 2, 3, WORLD, 0);
    OTF2_GlobalDefWriter_WriteRmaWin(defs, 0, empty, REVERSED, 0);
    OTF2_GlobalDefWriter_WriteMetricMember(defs, 0, string("cycles"), empty, OTF2_METRIC_TYPE_PAPI, 0, OTF2_TYPE_UINT64,
                                           OTF2_BASE_DECIMAL, 0, empty);
    OTF2_GlobalDefWriter_WriteMetricMember(defs, 1, string("energy"), empty, OTF2_METRIC_TYPE_OTHER, 0, OTF2_TYPE_DOUBLE,
                                           OTF2_BASE_DECIMAL, 3, string("J"));
    OTF2_GlobalDefWriter_WriteMetricClass(defs, 0, 2, (OTF2_MetricMemberRef[]){0, 1}, 0, OTF2_RECORDER_KIND_CPU);
    const char *names[] = {"power", "gained", "to gain"};
    OTF2_MetricMode modes[] = {OTF2_METRIC_ABSOLUTE_LAST, OTF2_METRIC_ACCUMULATED_LAST, OTF2_METRIC_ACCUMULATED_NEXT};
    for (int at = 0; at < 3; at++)
        OTF2_GlobalDefWriter_WriteMetricMember(defs, 2 + at, string(names[at]), empty, OTF2_METRIC_TYPE_OTHER, modes[at],
                                               OTF2_TYPE_UINT64, OTF2_BASE_DECIMAL, 0, empty);
    OTF2_GlobalDefWriter_WriteMetricClass(defs, 1, 3, (OTF2_MetricMemberRef[]){2, 3, 4}, 0, OTF2_RECORDER_KIND_CPU);
    OTF2_GlobalDefWriter_WriteAttribute(defs, 0, empty, empty, OTF2_TYPE_DOUBLE);
    OTF2_GlobalDefWriter_WriteAttribute(defs, 1, empty, empty, OTF2_TYPE_SOURCE_CODE_LOCATION);
    OTF2_GlobalDefWriter_WriteSourceCodeLocation(defs, 0, file, 42);
    OTF2_GlobalDefWriter_WriteSourceCodeLocation(defs, 1, file, 7);
    OTF2_GlobalDefWriter_WriteCallingContext(defs, 0, MAIN, 0, NONE);
    OTF2_GlobalDefWriter_WriteCallingContext(defs, 1, SOLVE, 1, 0);
    OTF2_GlobalDefWriter_WriteCallingContext(defs, 2, SEND, NONE, 1);
    OTF2_GlobalDefWriter_WriteInterruptGenerator(defs, 0, empty, OTF2_INTERRUPT_GENERATOR_MODE_TIME, 1, 0, 1);
}

static void write_events(OTF2_EvtWriter **w)
{
    OTF2_AttributeList *attributes = OTF2_AttributeList_New();
    OTF2_AttributeList_AddDouble(attributes, 0, 0.5);
    OTF2_AttributeList_AddSourceCodeLocationRef(attributes, 1, 0);
    OTF2_EvtWriter_Enter(w[0], NULL, 0, MAIN);
    OTF2_EvtWriter_Enter(w[0], attributes, 100, SEND);
    OTF2_EvtWriter_MpiSend(w[0], NULL, 110, 0, REVERSED, 3, 1ULL << 33);
    OTF2_EvtWriter_Leave(w[0], NULL, 120, SEND);
    OTF2_EvtWriter_Metric(w[0], NULL, 200, 0, 2, (OTF2_Type[]){OTF2_TYPE_UINT64, OTF2_TYPE_DOUBLE},
                          (OTF2_MetricValue[]){{.unsigned_int = UINT64_MAX - 1}, {.floating_point = -2.5}});
    for (uint64_t value = 1; value <= 3; value++)
        OTF2_EvtWriter_Metric(w[0], NULL, 200 + 10 * value, 1, 3, (OTF2_Type[]){OTF2_TYPE_UINT64, OTF2_TYPE_UINT64, OTF2_TYPE_UINT64},
                              (OTF2_MetricValue[]){{.unsigned_int = value}, {.unsigned_int = value}, {.unsigned_int = value}});
    OTF2_EvtWriter_RmaPut(w[0], NULL, 300, 0, 0, 64, 1);
    OTF2_EvtWriter_Enter(w[0], NULL, 400, IBCAST);
    OTF2_EvtWriter_NonBlockingCollectiveRequest(w[0], NULL, 410, 77);
    OTF2_EvtWriter_Leave(w[0], NULL, 420, IBCAST);
    OTF2_EvtWriter_Enter(w[0], NULL, 500, WAIT);
    OTF2_EvtWriter_NonBlockingCollectiveComplete(w[0], NULL, 510, OTF2_COLLECTIVE_OP_BCAST, REVERSED, 0, 16, 16, 77);
    OTF2_EvtWriter_Leave(w[0], NULL, 520, WAIT);
    OTF2_EvtWriter_MpiSend(w[0], NULL, 800, 0, BRIDGE, 0, 8);
    OTF2_EvtWriter_Leave(w[0], NULL, 900, MAIN);
    OTF2_EvtWriter_MpiRecv(w[1], NULL, 720, 0, WORLD, 0, 8);
    OTF2_EvtWriter_MpiRecv(w[1], NULL, 810, 1, BRIDGE, 0, 8);
    OTF2_EvtWriter_Enter(w[2], NULL, 500, 0);
    OTF2_EvtWriter_MpiRecv(w[2], NULL, 515, 1, 1, 3, 1ULL << 33);
    OTF2_EvtWriter_Leave(w[2], NULL, 520, 0);
    OTF2_EvtWriter_MpiSend(w[3], NULL, 710, 1, WORLD, 0, 8);
    OTF2_EvtWriter_Enter(w[4], NULL, 600, KERNEL);
    OTF2_EvtWriter_Leave(w[4], NULL, 650, KERNEL);
}

/* A sample in solve, a send from it, and then the same in a second call of solve. */
static void write_contexts(OTF2_EvtWriter *w)
{
    for (int call = 0; call < 2; call++) {
        OTF2_EvtWriter_CallingContextSample(w, NULL, 10 + 30 * call, 1, 3 - call, 0);
        OTF2_EvtWriter_CallingContextEnter(w, NULL, 20 + 30 * call, 2, 2);
        OTF2_EvtWriter_CallingContextLeave(w, NULL, 30 + 30 * call, 2);
    }
}

static void write_own_ids(OTF2_DefWriter *w)
{
    OTF2_IdMap *comms = OTF2_IdMap_Create(OTF2_ID_MAP_SPARSE, 1);
    OTF2_IdMap_AddIdPair(comms, 1, REVERSED);
    OTF2_DefWriter_WriteMappingTable(w, OTF2_MAPPING_COMM, comms);
    OTF2_DefWriter_WriteMappingTable(w, OTF2_MAPPING_REGION, OTF2_IdMap_CreateFromUint64Array(1, (uint64_t[]){RECV}, 0));
    OTF2_DefWriter_WriteClockOffset(w, 0, 5, 0);
    OTF2_DefWriter_WriteClockOffset(w, 2000, 25, 0);
}

int main(int argc, char **argv)
{
    static const OTF2_FlushCallbacks callbacks = {flush, NULL};
    const uint64_t ids[] = {RANKS[0], RANKS[1], RANKS[2], HELPER, STREAM};
    OTF2_EvtWriter *writers[5];
    if (argc != 3) return 2;
    OTF2_Archive *archive = OTF2_Archive_Open(argv[1], "traces", OTF2_FILEMODE_WRITE, OTF2_CHUNK_SIZE_MIN,
                                              OTF2_CHUNK_SIZE_MIN, OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE);
    OTF2_Archive_SetFlushCallbacks(archive, &callbacks, NULL);
    OTF2_Archive_SetSerialCollectiveCallbacks(archive);
    OTF2_Archive_OpenEvtFiles(archive);
    OTF2_Archive_OpenDefFiles(archive);
    for (int i = 0; i < 5; i++) writers[i] = OTF2_Archive_GetEvtWriter(archive, ids[i]);
    if (strcmp(argv[2], "events") == 0) write_events(writers);
    else write_contexts(writers[0]);
    for (int i = 0; i < 5; i++) {
        OTF2_DefWriter *local = OTF2_Archive_GetDefWriter(archive, ids[i]);
        if (i == 2) write_own_ids(local);
        OTF2_Archive_CloseDefWriter(archive, local);
        OTF2_Archive_CloseEvtWriter(archive, writers[i]);
    }
    OTF2_Archive_CloseEvtFiles(archive);
    OTF2_Archive_CloseDefFiles(archive);
    defs = OTF2_Archive_GetGlobalDefWriter(archive);
    write_definitions();
    return OTF2_Archive_Close(archive) != OTF2_SUCCESS;
}
