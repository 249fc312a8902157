"""The measurements of releng/bench, which calls this with Maven's path and the parts to run."""
import math
import os
import random
import resource
import shutil
import subprocess
import sys
import time
from collections import namedtuple
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, zip_longest
from pathlib import Path
from statistics import median_high as median

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
WORK = ROOT / ".cache" / "bench"
STORES = WORK / "stores"
COMMGLYPH = ROOT / "releng" / "run"
# For each input its program, and the arguments before and after its folder.
INPUTS = {
    "otf2": ("make_otf2", [], [1024, 177]),
    "huge": ("make_otf2", [], [16384, 110]),
    "skewed": ("make_otf2", [], [16384, 110, 50_000]),
    "drifting": ("make_otf2", [], [16384, 110, 50_000, 500]),
    "paje": ("make_text", ["paje"], [1024, 315]),
    "followed": ("make_text", ["paje"], [1024, 560]),
    "followed-paraver": ("make_text", ["paraver"], [1024, 290]),
    "followed-skewed": ("make_text", ["paraver"], [1024, 290, 10_000]),
    "random": ("make_shapes", ["random", "1024", "2450"], []),
    "tiny": ("make_shapes", ["random", "2", "3"], []),
    "paraver": ("make_text", ["paraver"], [1024, 160]),
    "projections": ("make_text", ["projections"], [1024, 960]),
    "million": ("make_text", ["paje"], [1 << 20, 3]),
    "profiles": ("make_training", ["profiles"], [64, 38]),
    "dumps": ("make_training", ["dumps"], [4096, 2000]),
    "few-dumps": ("make_training", ["dumps"], [400, 2000]),
}
# For each shape of make_shapes its ranks and size, of a smaller and a larger job: about 0.4 M and 1.6 M events.
SHAPES = [
    ("master", (64, 32_000), (64, 128_000)),
    ("master", (1024, 32_000), (4096, 128_000)),
    ("wildcard", (64, 32_000), (64, 128_000)),
    ("wildcard", (1024, 32_000), (4096, 128_000)),
    ("alltoall", (224, 1), (448, 1)),
    ("startall", (320, 1), (640, 1)),
    ("pairwise", (320, 1), (640, 1)),
    ("random", (64, 1600), (64, 6400)),
    ("random", (1024, 100), (4096, 100)),
    ("pipeline", (16, 4000), (16, 16_000)),
    ("pipeline", (1024, 64), (4096, 64)),
    ("pingpong", (4, 16_000), (4, 64_000)),
    ("bare", (4, 50_000), (4, 200_000)),
    ("tags", (4, 25_000), (4, 100_000)),
    ("comms", (64, 6000), (64, 24_000)),
    ("names", (4, 16_000), (4, 64_000)),
    ("deep", (4, 16_000), (4, 64_000)),
    ("threads", (16, 640), (16, 2560)),
    ("requests", (4, 8000), (4, 32_000)),
    ("unmatched", (4, 32_000), (4, 128_000)),
    ("loop", (16, 2000), (16, 8000)),
    ("loop", (1024, 32), (4096, 32)),
    ("text", (4, 800), (4, 3200)),
]
CLOCKS = {"skewed": "100 M events, with clocks up to 50 µs apart", "drifting": "with clocks that also drift by up to 0.05%"}
SHAPE_COMMANDS = ["info --json", "patterns --json", "summary", "delays --json", "profile --json", "delays"]

Cost = namedtuple("Cost", "wall cpu megabytes")


def program(name):
    binary, source = WORK / name, HERE / f"{name}.c"
    if not binary.exists() or binary.stat().st_mtime < source.stat().st_mtime:
        libraries = ["-lopen-trace-format2"] if name != "make_text" else []
        subprocess.run(["cc", "-O2", source, "-o", binary, *libraries], check=True)
    return binary


def trace(name):
    folder = WORK / name
    if not folder.exists():
        maker, before, after = INPUTS[name]
        unfinished = WORK / "unfinished"
        shutil.rmtree(unfinished, ignore_errors=True)
        unfinished.mkdir()
        script = HERE / f"{maker}.py"
        command = [sys.executable, script] if script.exists() else [program(maker)]
        subprocess.run([*command, *before, unfinished, *map(str, after)], check=True, stdout=sys.stderr)
        unfinished.rename(folder)
    return folder


def megabytes(folder):
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6


def once(command, **variables):
    """With a heap of 1 GB and at most 1,024 open files."""
    start = time.monotonic()
    process = subprocess.Popen(
        command,
        stdout=subprocess.DEVNULL,
        env={**os.environ, "COMMGLYPH_CACHE": str(STORES), "JAVA_OPTS": "-Xmx1g", **variables},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (1024, 1024)),
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return Cost(time.monotonic() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000)


def measure(command, runs, fresh=False):
    """The run with the median wall time. A fresh one finds no store."""
    costs = []
    for _ in range(runs):
        if fresh:
            shutil.rmtree(STORES, ignore_errors=True)
        costs.append(once(command))
    return median(costs)


def row(work, cost, remark=""):
    print(f"| {work} | {cost.wall:.2f} | {cost.cpu:.2f} | {cost.megabytes:,.0f} | {remark} |", flush=True)


def open_summary(folder, runs, patterns, peer=None):
    summary = measure([COMMGLYPH, "summary", folder], runs, fresh=True)
    row("first open to the summary", summary, f"{summary.wall / patterns.wall:.2f} × that to patterns"
        + (f"; {summary.wall / peer.wall:.1f} × `read_otf2`" if peer else ""))
    again, tiny = (measure([COMMGLYPH, "summary", each], 5) for each in (folder, trace("tiny")))
    row("second open to the summary", again, f"{again.wall / tiny.wall:.2f} × the {tiny.wall:.2f} s of a tiny trace")


def open_otf2(name, title, runs, smaller=None):
    folder = trace(name)
    peer = measure([program("read_otf2"), folder / "traces.otf2"], 3)
    first = measure([COMMGLYPH, "patterns", folder], runs, fresh=True)
    second = measure([COMMGLYPH, "patterns", folder], 3)
    row(f"{title}, {megabytes(folder):,.0f} MB: `read_otf2`", peer)
    growth = f"; {first.wall / smaller.wall:.1f} × the smaller trace" if smaller else ""
    row("first open to patterns", first, f"{first.wall / peer.wall:.1f} × `read_otf2`{growth}")
    row("second open", second, f"{second.wall / first.wall:.1%} of the first; the store is "
        f"{megabytes(STORES) / megabytes(folder):.2f} × the input")
    alone = measure(["taskset", "-c", "0", COMMGLYPH, "patterns", folder], runs, fresh=True)
    row("first open on one core", alone, f"{alone.wall / first.wall:.2f} × that on all")
    open_summary(folder, runs, first, peer)
    delays = measure([COMMGLYPH, "delays", folder], runs, fresh=True)
    row("first open to delays", delays, f"{delays.wall / first.wall:.2f} × that to patterns")
    row("`render`, which reads the kept delays", measure([COMMGLYPH, "render", folder, "-o", WORK / "chart.png"], 1))
    return first


def open_clocks():
    for name, title in CLOCKS.items():
        peer = measure([program("read_otf2"), trace(name) / "traces.otf2"], 3)
        for verb, goal in ("patterns", "patterns"), ("summary", "the summary"):
            first = measure([COMMGLYPH, verb, trace(name)], 1, fresh=True)
            row(f"{title}: first open to {goal}", first, f"{first.wall / peer.wall:.1f} × `read_otf2`")


def open_random():
    folder = trace("random")
    peer = measure([program("read_otf2"), folder / "traces.otf2"], 3)
    first = measure([COMMGLYPH, "patterns", folder], 3, fresh=True)
    row(f"OTF2, 10 M events with random partners, {megabytes(folder):,.0f} MB: `read_otf2`", peer)
    row("first open to patterns", first, f"{first.wall / peer.wall:.1f} × `read_otf2`")


def open_text():
    peer = measure(["pj_dump", "-q", trace("paje") / "trace.paje"], 1)
    row(f"Paje, {megabytes(trace('paje')):.0f} MB: `pj_dump -q`", peer)
    speeds = {}
    for name in "paje", "paraver", "projections":
        size = megabytes(trace(name))
        read = measure([COMMGLYPH, "info", trace(name)], 3, fresh=True)
        speeds[name] = size / read.wall
        row(f"{name.capitalize()}, {size:.0f} MB: first `info`", read, f"{speeds[name]:.0f} MB/s; " + (
            f"{peer.wall / read.wall:.1f} × as fast as `pj_dump`" if name == "paje"
            else f"Paje is {speeds['paje'] / speeds[name]:.2f} × as fast"))
        first = measure([COMMGLYPH, "patterns", trace(name)], 3, fresh=True)
        row("first open to patterns", first,
            f"{peer.wall / first.wall:.1f} × as fast as `pj_dump`" if name == "paje" else "")


def open_dump():
    dump = WORK / "dump.csv"
    if not dump.exists():
        with open(WORK / "unfinished.txt", "w") as out:
            subprocess.run(["pj_dump", "-l", "9", trace("paje") / "trace.paje"], stdout=out, check=True)
        (WORK / "unfinished.txt").rename(dump)
    row(f"That Paje trace as CSV, {dump.stat().st_size / 1e6:.0f} MB: first open to patterns",
        measure([COMMGLYPH, "patterns", dump], 3, fresh=True))


def open_million():
    folder = trace("million")
    first = measure([COMMGLYPH, "patterns", folder], 1, fresh=True)
    row(f"Paje, 1,048,576 ranks, {megabytes(folder):,.0f} MB: first open to patterns", first)
    open_summary(folder, 1, first)
    row("`render`, from the store", measure([COMMGLYPH, "render", folder, "-o", WORK / "million.png"], 3))


def open_training():
    folder = trace("profiles")
    load = "import json, sys\nfor name in sys.argv[1:]: json.load(open(name))"
    peer = measure([sys.executable, "-c", load, *folder.iterdir()], 1)
    row(f"PyTorch, {megabytes(folder):,.0f} MB of profiles from 64 ranks: Python's `json.load`", peer)
    for verb, goal in ("patterns", "patterns"), ("summary", "the summary"):
        first = measure([COMMGLYPH, verb, folder], 3, fresh=True)
        row(f"first open to {goal}", first, f"{peer.wall / first.wall:.1f} × as fast")
    few, many = (measure([COMMGLYPH, "summary", trace(name)], 1, fresh=True) for name in ("few-dumps", "dumps"))
    row("Dumps of 2,000 entries, 400 ranks: first open to the summary", few)
    row(f"4,096 ranks, {megabytes(trace('dumps')):,.0f} MB", many, f"{many.wall / few.wall:.1f} × that of 400")


def repeat_fit(task):
    """What each task does of the fit of the clocks besides its chores: the first run leaves those done."""
    once(task)
    next(STORES.glob("*.clocks")).unlink()
    return once(task)


def index(name, title, parts=16, rounds=3):
    """The tasks run one after another here, as each would on a node of its own, and so once for each of their two steps."""
    folder = trace(name)
    slowest, repeated, joins, alone = [], [], [], []
    tasks = [[COMMGLYPH, "index", folder, "--part", f"{part}/{parts}"] for part in range(parts)]
    for _ in range(rounds):
        shutil.rmtree(STORES, ignore_errors=True)
        # The last task of the first step finds all parts, and so takes both steps, as each does under a launcher.
        slowest.append(max(map(once, tasks + tasks[:-1])))
        repeated.append(repeat_fit(tasks[0]) if name in CLOCKS else Cost(0, 0, 0))
        joins.append(once([COMMGLYPH, "index", folder, "--join"]))
        alone.append(measure([COMMGLYPH, "index", folder], 1, fresh=True))
    shares = [1 - (fit.wall + join.wall) / whole.wall for fit, join, whole in zip(repeated, joins, alone)]
    row(f"{title}: `index` in one process", median(alone))
    row(f"the slowest of {parts} parts", median(slowest))
    if name in CLOCKS:
        row("a task that finds the chores of the clocks done", median(repeated))
    row("`--join`", median(joins),
        f"{median(shares):.0%} of one process's time is parallel; from {min(shares):.0%} to {max(shares):.0%}")


def launch(name, title, tasks=4):
    """Tasks that run at the same time also join their parts and share the delays. Here they share the cores too."""
    folder = trace(name)
    shutil.rmtree(STORES, ignore_errors=True)
    with ThreadPoolExecutor(tasks) as pool:
        costs = list(pool.map(lambda task: once([COMMGLYPH, "index", folder], PMI_RANK=str(task), PMI_SIZE=str(tasks)),
                              range(tasks)))
    row(f"{title}: the busiest of {tasks} tasks under a launcher", max(costs, key=lambda cost: cost.cpu),
        f"{sum(cost.cpu for cost in costs):.1f} s of CPU in all")
    for command in ["index", "--join"], ["summary"], ["delays"]:
        row(f"then `{' '.join(command)}`", once([COMMGLYPH, *command, folder]))


def digest():
    file = WORK / "huge.digest"
    row("`--digest` of 100 M events, from the store", once([COMMGLYPH, "index", trace("huge"), "--digest", file]),
        f"{file.stat().st_size / 1e6:.2f} MB, {file.stat().st_size / 1e6 / megabytes(trace('huge')):.2%} of the trace")
    row("its first open to patterns", measure([COMMGLYPH, "patterns", file], 9, fresh=True))


def job_log(count):
    """Slurm's accounting of 500 users, in no order of time."""
    file = WORK / f"jobs-{count}.txt"
    if not file.exists():
        chance = random.Random(1)
        with open(WORK / "unfinished.txt", "w") as out:
            out.write("JobID|User|Account|JobName|Submit|Start|End|State|AllocCPUS\n")
            for job in range(count):
                user, submit = int(500 * chance.random() ** 3), 1.7e9 + chance.randrange(15 * count)
                times = accumulate([submit, chance.expovariate(1 / 600), chance.expovariate(1 / 300)])
                dates = "|".join(time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(each)) for each in times)
                out.write(f"{job}|u{user}|a{user % 20}|run{chance.randrange(4)}|{dates}|COMPLETED|{1 + job % 64}\n")
        (WORK / "unfinished.txt").rename(file)
    return file


def study_jobs():
    counts = 500_000, 2_000_000
    small, large = (measure([COMMGLYPH, "jobs", "--experiment", "JobName", job_log(count)], 3) for count in counts)
    sorting = counts[1] * math.log(counts[1]) / (counts[0] * math.log(counts[0]))
    row("`jobs`, three readings: 500,000 jobs from sacct", small)
    row("2,000,000 jobs", large, f"{large.wall / small.wall:.1f} × the smaller log; sorting grows {sorting:.1f} ×")


def shape_costs(shape, ranks, size):
    """Its events, and each command's CPU seconds. The first builds the store, which the others find."""
    folder = WORK / "shape"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.rmtree(STORES, ignore_errors=True)
    made = subprocess.run([program("make_shapes"), shape, str(ranks), str(size), folder],
                          check=True, capture_output=True, text=True)
    costs = []
    for command in SHAPE_COMMANDS:
        # A large trace would otherwise find the analysis of the command before, and a small one not.
        for analysis in STORES.glob("*.store.*"):
            analysis.unlink()
        costs.append(once([COMMGLYPH, *command.split(), folder]).cpu)
    shutil.rmtree(folder)
    return int(made.stderr.split()[0]), costs


def shapes():
    """Starting and compiling cost the same at both sizes, so work that is linear grows less than the events."""
    print(f"\n| CPU, s, and growth | Events | {' | '.join(f'`{each}`' for each in SHAPE_COMMANDS)} |\n|"
          + " --- |" * (2 + len(SHAPE_COMMANDS)), flush=True)
    for shape, small, large in SHAPES:
        (few, before), (many, after) = shape_costs(shape, *small), shape_costs(shape, *large)
        cells = [f"{late:.1f}, {late / early:.1f} ×" + (": **too fast**" if late / early > many / few else "")
                 for early, late in zip(before, after)]
        print(f"| `{shape} {large[0]} {large[1]}`, from `{small[0]} {small[1]}` | {many / 1e6:.1f} M, {many / few:.1f} × | "
              f"{' | '.join(cells)} |", flush=True)


def frames(maven):
    print("\n| IDE | Calls show, s | Patterns show, s | 95% answered, ms | 95% exact, ms | Slowest exact, ms "
          "| Longest pause of the UI, ms | Chart |\n|" + " --- |" * 8, flush=True)
    statistics = []
    for title, file in ("100 M events", trace("huge") / "traces.otf2"), ("1,048,576 ranks", trace("million") / "trace.paje"):
        with open(WORK / "frames.log", "w") as log:
            failed = subprocess.run(
                ["xvfb-run", "-a", "-s", "-screen 0 1700x1200x24", maven, "-B", "clean", "verify", "-Dtest=FrameBench",
                 f"-Dworkbench.trace={file}", "-Dworkbench.seconds=1800", "-Dworkbench.patience=900"],
                cwd=ROOT, env={**os.environ, "NO_AT_BRIDGE": "1"}, stdout=log, stderr=log).returncode
        if failed:
            sys.exit(f"the workbench failed; see {log.name}")
        figures = (ROOT / "tests/org.commglyph.ui.tests/target/frames.txt").read_text().split()
        print(f"| {title} | {' | '.join(figures)} |", flush=True)
        statistics.append((ROOT / "tests/org.commglyph.ui.tests/target/statistics.txt").read_text().splitlines())
    print("\n| Median and slowest, ms | 100 M events, logical | physical | 1,048,576 ranks, logical | physical |\n|" + " --- |" * 5)
    for huge, million in zip_longest(*statistics, fillvalue=" | no counters |"):
        print(f"| {huge} |{million.split('|', 1)[1]} |", flush=True)
    shutil.rmtree(ROOT / "tests/org.commglyph.ui.tests/target/work")


def loops(maven):
    trace("otf2"), trace("paje"), trace("followed"), trace("followed-paraver"), trace("followed-skewed")
    subprocess.run([maven, "-B", "-q", "-f", HERE / "pom.xml", "clean", "compile"], check=True, stdout=sys.stderr)
    path = os.pathsep.join(map(str, [HERE / "target/classes", HERE / "target/dependency/*", ROOT / ".cache/command/lib/*"]))
    subprocess.run(["java", "-cp", path, "org.openjdk.jmh.Main", "-foe", "true", "-o", "jmh.log", "-rf", "text", "-rff", "jmh.txt"],
                   cwd=WORK, check=True)
    print("\n" + (WORK / "jmh.txt").read_text(), flush=True)


def main(maven, *parts):
    WORK.mkdir(parents=True, exist_ok=True)
    if set(parts) - {"shapes", "frames", "loops"}:
        print("| Work | Wall, s | CPU, s | Peak memory, MB | |\n| --- | --- | --- | --- | --- |", flush=True)
    smaller = open_otf2("otf2", "OTF2, 10 M events on 1,024 ranks", 3) if "otf2" in parts else None
    if "otf2" in parts:
        open_random()
    if "huge" in parts:
        open_otf2("huge", "OTF2, 100 M events on 16,384 ranks", 1, smaller)
        open_clocks()
    if "text" in parts:
        open_text()
        open_dump()
    if "million" in parts:
        open_million()
    if "training" in parts:
        open_training()
    if "index" in parts:
        index("projections", "Projections, 200 MB")
        index("huge", "OTF2, 100 M events")
        digest()
        for name, title in CLOCKS.items():
            index(name, title, rounds=1)
        launch("projections", "Projections, 200 MB")
        launch("huge", "OTF2, 100 M events")
        launch("drifting", CLOCKS["drifting"])
    if "jobs" in parts:
        study_jobs()
    if "shapes" in parts:
        shapes()
    shutil.rmtree(STORES, ignore_errors=True)
    if "frames" in parts:
        frames(maven)
    if "loops" in parts:
        loops(maven)


if __name__ == "__main__":
    main(*sys.argv[1:])
