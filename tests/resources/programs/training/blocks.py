"""Seven steps of three blocks on four ranks. Rank 3 fetches its batch 2.5 s late in step 4. Give one of:

`sharded`: tensor 2 × data 2 on a named mesh, with sharded parameters.
`experts`: data 4, with four all-to-alls a step in the unnamed pairs {0, 1} and {2, 3}.
"""
import time

from common import FLAGS, dist, launch, nn, record, torch
from torch.distributed.device_mesh import init_device_mesh
from torch.distributed.fsdp import fully_shard
from torch.distributed.tensor.parallel import ColwiseParallel, RowwiseParallel, parallelize_module


def fetch(rank, number):
    if (rank, number) == (3, 4):
        time.sleep(2.5)
    return torch.randn(8, 64)


def main(rank):
    model = nn.Sequential(*[nn.Sequential(nn.Linear(64, 128), nn.ReLU(), nn.Linear(128, 64)) for _ in range(3)])
    if "sharded" in FLAGS:
        mesh = init_device_mesh("cpu", (2, 2), mesh_dim_names=("dp", "tp"))
        for block in model:
            parallelize_module(block, mesh["tp"], {"0": ColwiseParallel(), "2": RowwiseParallel()})
            fully_shard(block, mesh=mesh["dp"])
        fully_shard(model, mesh=mesh["dp"])
    else:
        model = nn.parallel.DistributedDataParallel(model)
        pair = [dist.new_group(ranks) for ranks in ([0, 1], [2, 3])][rank // 2]

    def step(number):
        batch = fetch(rank, number)
        for _ in range(4 if "experts" in FLAGS else 0):
            dist.all_to_all_single(torch.empty_like(batch), batch, group=pair)
        model(batch).square().mean().backward()

    record(step, active=5)


launch(main, 4)
