package org.commglyph.trace;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What one of MPI's calls does, after version 4.1 of the standard. This is the only table of that.
 *
 * @param operation the same for a collective's blocking, non-blocking and large-count forms, such as "allreduce"
 * @param flow who needs whom, if the call is collective
 * @param begins whether it only begins something, which a wait completes
 */
public record MpiCall(String operation, Role role, Flow flow, boolean begins) {

    /** Who needs whom in a collective call. */
    public enum Flow {
        /** The call is not collective. */
        NONE,
        /** Each may wait for all, and no data of the program's goes between them. */
        BARRIER,
        ONE_TO_ALL,
        ALL_TO_ONE,
        ALL_TO_ALL,
        SCAN,
        NEIGHBOURS
    }

    private static final MpiCall UNKNOWN = new MpiCall("", Role.OTHER_MPI, Flow.NONE, false);
    private static final Map<String, MpiCall> ALL = new HashMap<>();
    /** The words of libraries such as NCCL, whose calls all only begin something. */
    private static final Map<String, String> OTHER_WORDS = Map.of(
            "all_reduce",
            "Iallreduce",
            "all_gather",
            "Iallgather",
            "reduce_scatter",
            "Ireduce_scatter",
            "all_to_all",
            "Ialltoall",
            "broadcast",
            "Ibcast",
            "reduce",
            "Ireduce",
            "gather",
            "Igather",
            "scatter",
            "Iscatter",
            "barrier",
            "Ibarrier");

    /** The families of calls in which all that are not listed are local. */
    private static final Pattern LOCAL = Pattern.compile("(Add_error|Attr|Errhandler|Error|Group|Info|Keyval|Op"
            + "|Remove_error|Session|Status|T|Type)_\\w+|\\w+_(c2f|f2c)"
            + "|(Comm|File|Win)_((get|set|call|create|delete|free)_\\w+)");

    static {
        add(Role.SEND, "Send Bsend Rsend Ssend");
        add(Role.RECEIVE, "Recv Mrecv");
        add(Role.SENDRECV, "Sendrecv Sendrecv_replace");
        add(Role.ISEND, Flow.NONE, true, "Isend Ibsend Irsend Issend Isendrecv Isendrecv_replace");
        add(Role.IRECEIVE, Flow.NONE, true, "Irecv Imrecv");
        add(Role.START, Flow.NONE, true, "Start Startall");
        add(Role.WAIT, "Wait");
        add(Role.WAIT_ALL, "Waitall");
        add(Role.WAIT_ANY, "Waitany Waitsome");
        add(Role.TEST, "Test Testall Testany Testsome");
        add(Role.PROBE, "Probe Mprobe");
        add(Role.POLL, """
                Iprobe Improbe Parrived Win_test Request_get_status Request_get_status_all Request_get_status_any
                Request_get_status_some""");
        addCollectives(Flow.BARRIER, "Barrier");
        addCollectives(Flow.ONE_TO_ALL, "Bcast Scatter Scatterv");
        addCollectives(Flow.ALL_TO_ONE, "Reduce Gather Gatherv");
        addCollectives(Flow.SCAN, "Scan Exscan");
        addCollectives(
                Flow.ALL_TO_ALL,
                "Allreduce Allgather Allgatherv Alltoall Alltoallv Alltoallw Reduce_scatter Reduce_scatter_block");
        addCollectives(
                Flow.NEIGHBOURS,
                "Neighbor_allgather Neighbor_allgatherv Neighbor_alltoall Neighbor_alltoallv Neighbor_alltoallw");
        add(Role.COLLECTIVE, Flow.BARRIER, false, "Win_fence");
        add(Role.MOVE, """
                Put Get Accumulate Get_accumulate Fetch_and_op Compare_and_swap Rput Rget Raccumulate Rget_accumulate
                Pready Pready_range Pready_list""");
        add(Role.EPOCH, """
                Win_start Win_complete Win_wait Win_lock Win_lock_all Win_unlock Win_unlock_all Win_flush Win_flush_all
                Win_flush_local Win_flush_local_all""");
        add(Role.FILE, """
                File_read File_read_at File_read_shared File_write File_write_at File_write_shared File_iread
                File_iread_at File_iread_shared File_iwrite File_iwrite_at File_iwrite_shared File_delete File_seek""");
        add(Role.FILE, Flow.BARRIER, true, "File_iread_all File_iread_at_all File_iwrite_all File_iwrite_at_all");
        add(Role.FILE, Flow.BARRIER, false, """
                File_open File_close File_sync File_set_view File_set_size File_set_info File_set_atomicity
                File_preallocate File_seek_shared File_read_all File_read_all_begin File_read_all_end File_read_at_all
                File_read_at_all_begin File_read_at_all_end File_read_ordered File_read_ordered_begin
                File_read_ordered_end File_write_all File_write_all_begin File_write_all_end File_write_at_all
                File_write_at_all_begin File_write_at_all_end File_write_ordered File_write_ordered_begin
                File_write_ordered_end""");
        add(Role.BOOKKEEPING, Flow.BARRIER, true, "Comm_idup Comm_idup_with_info");
        add(Role.BOOKKEEPING, Flow.BARRIER, false, """
                Comm_create Comm_create_group Comm_create_from_group Comm_dup Comm_dup_with_info Comm_split
                Comm_split_type Comm_free Comm_set_info Comm_disconnect Comm_spawn Comm_spawn_multiple Intercomm_create
                Intercomm_create_from_groups Intercomm_merge Cart_create Cart_sub Graph_create Dist_graph_create
                Dist_graph_create_adjacent Win_create Win_create_dynamic Win_allocate Win_allocate_shared Win_free
                Win_set_info""");
        add(Role.BOOKKEEPING, """
                Init Init_thread Initialized Finalize Finalized Abort Query_thread Is_thread_main Wtime Wtick Pcontrol
                Send_init Bsend_init Rsend_init Ssend_init Recv_init Psend_init Precv_init Request_free Cancel
                Test_cancelled Grequest_start Grequest_complete Buffer_attach Comm_attach_buffer Alloc_mem Free_mem
                Address Get_address Aint_add Aint_diff Get_count Get_elements Get_elements_x Get_processor_name
                Get_version Get_library_version Get_hw_resource_info Pack Pack_size Pack_external Pack_external_size
                Unpack Unpack_external Reduce_local Register_datarep Sizeof Comm_rank Comm_size Comm_group Comm_compare
                Comm_remote_group Comm_remote_size Comm_test_inter Dims_create Topo_test Cart_coords Cart_get Cart_map
                Cart_rank Cart_shift Cartdim_get Graph_get Graph_map Graph_neighbors Graph_neighbors_count Graphdims_get
                Dist_graph_neighbors Dist_graph_neighbors_count Win_post Win_attach Win_detach Win_shared_query Win_sync
                Open_port Close_port Publish_name Unpublish_name Lookup_name""");
        // These block for something that no tracer records.
        add(Role.OTHER_MPI, """
                Buffer_detach Buffer_flush Comm_detach_buffer Comm_flush_buffer Session_detach_buffer
                Session_flush_buffer Comm_accept Comm_connect Comm_join""");
    }

    private static void add(Role role, String names) {
        add(role, Flow.NONE, false, names);
    }

    private static void add(Role role, Flow flow, boolean begins, String names) {
        for (String name : names.split("\\s+")) {
            ALL.put(name, new MpiCall(name.toLowerCase(Locale.ROOT), role, flow, begins));
        }
    }

    /** Each also has a form that does not block, and one that makes a persistent request. */
    private static void addCollectives(Flow flow, String names) {
        for (String name : names.split(" ")) {
            String operation = name.toLowerCase(Locale.ROOT);
            add(Role.COLLECTIVE, flow, false, name);
            ALL.put("I" + operation, new MpiCall(operation, Role.COLLECTIVE, flow, true));
            add(Role.BOOKKEEPING, Flow.BARRIER, false, name + "_init");
        }
    }

    /** By its canonical name, such as MPI_Reduce or MPI_Reduce_c; empty if the standard has no such call. */
    static Optional<MpiCall> find(String name) {
        if (!name.startsWith("MPI_")) {
            return Optional.empty();
        }
        String plain = name.substring("MPI_".length(), name.length() - (name.endsWith("_c") ? "_c".length() : 0));
        return Optional.ofNullable(ALL.get(plain))
                .or(() -> Optional.of(new MpiCall(plain.toLowerCase(Locale.ROOT), Role.BOOKKEEPING, Flow.NONE, false))
                        .filter(any -> LOCAL.matcher(plain).matches()));
    }

    /**
     * By its canonical name, or by another library's word at the end of a name. One that the standard lacks has no
     * operation and no flow.
     */
    public static MpiCall of(String name) {
        return find(name)
                .orElseGet(() -> ALL.getOrDefault(
                        OTHER_WORDS.getOrDefault(name.substring(name.lastIndexOf(' ') + 1), ""), UNKNOWN));
    }

    /** Whether nobody can leave it before all have come, given that each has data for it. */
    public boolean needsAll() {
        return switch (operation) {
            case "barrier", "allreduce", "allgather", "alltoall" -> true;
            default -> false;
        };
    }

    /** Whether a send is over only once its receive is posted. */
    public boolean isSynchronous() {
        return operation.equals("ssend") || operation.equals("issend");
    }

    /** Whether it receives a message that a probe has taken. */
    public boolean isMatchedReceive() {
        return operation.equals("mrecv") || operation.equals("imrecv");
    }
}
