package org.commglyph.analysis;

import java.io.IOException;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Simulation;

/** Tests that make a program of halos and reductions on a ring, and ask for its iterations. */
abstract class InLoops extends InSandbox {
    static final int RANKS = 6;

    final Simulation program = new Simulation(RANKS);

    int iterations() throws IOException {
        return sandbox.structure(program).loops().get(0).iterations();
    }

    void halo(int line) {
        halo(line, 4096L * line);
    }

    void halo(int line, long bytes) {
        program.compute(rank -> 10_000)
                .exchange(
                        line,
                        rank -> new int[] {(rank + 1) % RANKS, (rank + RANKS - 1) % RANKS},
                        (sender, receiver) -> bytes);
    }

    void reduce(int line) {
        program.compute(rank -> 1000).collective("MPI_Allreduce", line);
    }

    /** Conjugate gradients, which skip the preconditioner once they have converged. */
    void solve(int turns) {
        solve(turns, 4096);
    }

    void solve(int turns, long bytes) {
        halo(30);
        reduce(31);
        for (int turn = 1; turn <= turns; turn++) {
            halo(32, bytes);
            reduce(33);
            reduce(34);
            if (turn < turns) {
                program.within("precondition", 35, () -> halo(35));
            }
        }
    }
}
