"""Writes a synthetic training job, laid out as PyTorch does.

    make_training.py profiles|dumps DIRECTORY RANKS SIZE

The ranks are tensor 4 × data RANKS/4. A step has 24 layers, each with a tensor-parallel sum in both passes, and then a
data-parallel sum. A profile has SIZE steps, and in the second the rank at two thirds computes 20 ms longer. A dump has
the last SIZE entries of a job that hangs, since that rank has stopped.
"""
import json
import pickle
import sys
from itertools import count
from pathlib import Path

TENSOR, LAYERS, OPERATORS = 4, 24, 12
KERNEL, SUM, LATE = 80, 150, 20_000  # microseconds
SLICE = """
  {{
    "ph": "X", "cat": "{}", "name": "{}", "pid": {}, "tid": {},
    "ts": {}.125, "dur": {}.000,
    "args": {{
      {}
    }}
  }},"""
FLOW = """
  {{
    "ph": "{}", "id": {}, "pid": {}, "tid": {}, "ts": {}.125,
    "cat": "ac2g", "name": "ac2g"
  }},"""
SHAPES = ('"External id": {0},"Record function id": 0, "Sequence number": {0}, "Fwd thread id": 0, '
          '"Concrete Inputs": ["", ""], "Input type": ["c10::BFloat16", "c10::BFloat16"], '
          '"Input Strides": [[4096, 1], [1, 4096]], "Input Dims": [[2048, 4096], [4096, 4096]], "Ev Idx": {0}')
LAUNCH = ('"External id": {0}, "queued": 0, "device": 0, "context": 1, "stream": 7, "correlation": {0}, '
          '"registers per thread": 168, "shared memory": 98304, "blocks per SM": 2.370370, "warps per SM": 9.481482, '
          '"grid": [16, 16, 1], "block": [128, 1, 1], "est. achieved occupancy %": 13')
FACTS = ('"Collective name": "allreduce", "In msg nelems": 8388608, "Out msg nelems": 8388608, "dtype": "BFloat16", '
         '"Group size": {}, "Process Group Name": "{}", "Process Group Description": "{}"')


def groups_of(rank, ranks):
    """The name, description and members of its tensor group and of its data group."""
    first = rank - rank % TENSOR
    return ((str(1 + TENSOR + first // TENSOR), "mesh_tp", list(range(first, first + TENSOR))),
            (str(1 + rank % TENSOR), "mesh_dp", list(range(rank % TENSOR, ranks, TENSOR))))


def events_of(rank, ranks, steps):
    tensor, data = groups_of(rank, ranks)
    late, ids, now = 2 * ranks // 3, count(1), 1_000_000

    def launch(kernel, stream, length, facts=""):
        link = next(ids)
        return (SLICE.format("cuda_runtime", "cudaLaunchKernel", 99, 99, now + 3, 2, f'"cbid": 211, "correlation": {link}')
                + FLOW.format("s", link, 99, 99, now + 3) + FLOW.format("f", link, 0, stream, now + 10)
                + SLICE.format("kernel", kernel, 0, stream, now + 10, length - 1, LAUNCH.format(link) + facts))

    def total(group, length):
        facts = FACTS.format(len(group[2]), *group[:2])
        return (SLICE.format("cpu_op", "c10d::allreduce_", 99, 99, now, 9, SHAPES.format(0))
                + SLICE.format("cpu_op", "record_param_comms", 99, 99, now + 1, 7, facts)
                + SLICE.format("user_annotation", "nccl:all_reduce", 99, 99, now + 2, 5, SHAPES.format(0))
                + launch("ncclDevKernel_AllReduce_Sum_bf16_RING_LL(ncclDevComm*)", 20, length, ", " + facts))

    for step in range(steps):
        begin = now
        for layer in range(2 * LAYERS):
            delay = LATE if (step, layer) == (1, 0) else 0
            for operator in range(OPERATORS):
                length = KERNEL + (delay if (rank, operator) == (late, 0) else 0)
                yield SLICE.format("cpu_op", f"aten::op{operator}", 99, 99, now, 9, SHAPES.format(step))
                yield launch(f"sm90_xmma_gemm_bf16bf16_bf16f32_f32_tn_n_tilesize128x128x64_{operator}", 7, length)
                now += length
            length = SUM + (delay if rank != late and late in tensor[2] else 0)
            yield total(tensor, length)
            now += length
        length = SUM + (LATE if step == 1 and late not in tensor[2] else 0)
        yield total(data, length)
        now += length
        yield SLICE.format("user_annotation", f"ProfilerStep#{step}", 99, 99, begin, now - begin, '"Ev Idx": 0')


def profile(folder, rank, ranks, steps):
    config = [{"pg_name": name, "pg_desc": description, "ranks": members} for name, description, members in groups_of(rank, ranks)]
    job = json.dumps({"backend": "nccl", "rank": rank, "world_size": ranks, "pg_config": config})
    events = "".join(events_of(rank, ranks, steps))[:-1]
    (folder / f"rank{rank}.json").write_text(
        f'{{"schemaVersion": 1, "distributedInfo": {job}, "baseTimeNanoseconds": 1759300074000000000, "traceEvents": [{events}]}}')


def dump(folder, rank, ranks, size):
    groups, late, turn = groups_of(rank, ranks), 2 * ranks // 3, 2 * LAYERS + 1
    stacks = [[{"name": f"call{depth}", "filename": f"/job/model{depth}.py", "line": 10 * depth + site} for depth in range(12)]
              for site in range(2)]
    # The late rank stops before a step. Its tensor group gets no further, and the others to their data groups' sums.
    end = 100 * turn + (0 if rank == late else 1 if late in groups[0][2] else turn)
    entries = []
    for record in range(end - size, end):
        step, place = divmod(record, turn)
        kind, done = int(place == turn - 1), record < end - 1 or rank == late
        entries.append({
            "record_id": record, "pg_id": kind, "process_group": groups[kind][:2], "p2p_seq_id": 0, "op_id": record,
            "collective_seq_id": 1 + (step if kind else record - step), "profiling_name": "nccl:all_reduce",
            "time_created_ns": 1_767_000_000_000_000_000 + 1_000_000 * record, "frames": list(stacks[kind]),
            "input_sizes": [[2048, 4096]], "input_dtypes": ["BFloat16"], "output_sizes": [[2048, 4096]],
            "output_dtypes": ["BFloat16"], "state": "completed" if done else "scheduled", "retired": done,
            "time_discovered_started_ns": None, "time_discovered_completed_ns": None, "timeout_ms": 600_000, "is_p2p": False})
    config = {name: {"name": name, "desc": description, "ranks": str(members)} for name, description, members in groups}
    with open(folder / f"rank_{rank}", "wb") as file:
        pickle.dump({"version": "2.10", "pg_config": config, "entries": entries}, file, protocol=2)


def main(kind, folder, ranks, size):
    for rank in range(int(ranks)):
        {"profiles": profile, "dumps": dump}[kind](Path(folder), rank, int(ranks), int(size))


if __name__ == "__main__":
    main(*sys.argv[1:])
