package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.Accounts;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.testing.Sandbox;
import org.commglyph.testing.Timed;
import org.commglyph.trace.work.Progress;

/** On simulated programs that block in many ways, whose simulator keeps its own accounts. */
class AccountPropertiesTest {

    /** Runs a random program. The same seed gives the same one with the tracer's pauses or without. */
    private static final class Simulator {
        final int ranks;
        final Timed program;
        final long[] now;
        final long[][] accounts;
        private final Random random;

        Simulator(long seed, boolean pauses) {
            random = new Random(seed);
            ranks = 2 + random.nextInt(5);
            program = new Timed(ranks).init();
            now = new long[ranks];
            accounts = new long[ranks][Account.ALL.size()];
            meet("MPI_Barrier", Account.MOVING_DATA);
            for (int round = random.nextInt(10); round >= 0; round--) {
                for (int rank = 0; rank < ranks; rank++) {
                    pass(rank, Account.COMPUTING, now[rank] + 1 + random.nextInt(500));
                    alone(rank, "Flushing the trace", Account.TRACER, random.nextInt(4) == 0 && pauses ? 3000 : 0);
                    alone(rank, "!$omp barrier", Account.RUNTIME, random.nextInt(3) * 20);
                    alone(rank, "MPI_Unheard_of", Account.UNEXPLAINED, random.nextInt(2) * 30);
                }
                switch (random.nextInt(4)) {
                    case 0 -> meet("MPI_Comm_dup", Account.RUNTIME);
                    case 1 -> meet("MPI_Allreduce", Account.MOVING_DATA);
                    default -> shift(1 + random.nextInt(ranks - 1), random.nextBoolean());
                }
            }
            long end = LongStream.of(now).max().orElseThrow();
            for (int rank = 0; rank < ranks; rank++) {
                program.call(rank, "MPI_Finalize", now[rank], end + 5);
                pass(rank, Account.WAITING, end);
            }
        }

        private void pass(int rank, Account account, long until) {
            accounts[rank][account.ordinal()] += Math.max(0, until - now[rank]);
            now[rank] = Math.max(now[rank], until);
        }

        private void alone(int rank, String name, Account account, long nanos) {
            if (nanos > 0) {
                program.call(rank, name, now[rank], now[rank] + nanos);
                pass(rank, account, now[rank] + nanos);
            }
        }

        private void meet(String name, Account rest) {
            long last = LongStream.of(now).max().orElseThrow();
            if (rest == Account.MOVING_DATA) {
                program.collective(
                        name,
                        -1,
                        IntStream.range(0, 2 * ranks)
                                .mapToLong(at -> at % 2 == 0 ? now[at / 2] : last + 10)
                                .toArray());
            } else {
                IntStream.range(0, ranks).forEach(rank -> program.call(rank, name, now[rank], last + 10));
            }
            for (int rank = 0; rank < ranks; rank++) {
                pass(rank, Account.WAITING, last);
                pass(rank, rest, last + 10);
            }
        }

        private void shift(int stride, boolean probes) {
            long[] sent = now.clone();
            for (int rank = 0; rank < ranks; rank++) {
                program.send(rank, "MPI_Isend", now[rank], now[rank] + 2, (rank + stride) % ranks, 8);
                pass(rank, Account.MOVING_DATA, now[rank] + 2);
            }
            for (int rank = 0; rank < ranks; rank++) {
                int from = Math.floorMod(rank - stride, ranks);
                long start = now[rank];
                pass(rank, Account.WAITING, sent[from]);
                if (probes) {
                    pass(rank, Account.POLLING, now[rank] + 3);
                    program.call(rank, "MPI_Probe", start, now[rank]);
                    start = now[rank];
                }
                pass(rank, Account.MOVING_DATA, now[rank] + 7);
                program.receive(rank, "MPI_Recv", start, now[rank], from);
            }
        }
    }

    private static long sum(Accounts accounts) {
        return Account.ALL.stream().mapToLong(accounts::of).sum();
    }

    @Property(tries = 100, seed = "11")
    void eachRankHasTheSimulatorsAccountsAndWindowsAddUpToTheRun(@ForAll long seed, @ForAll boolean pauses)
            throws IOException {
        Simulator made = new Simulator(seed, pauses);
        try (Sandbox sandbox = new Sandbox()) {
            Delays delays = sandbox.delays(sandbox.analyse(sandbox.build(made.program)));
            Accounts whole = delays.accounts().orElseThrow();
            assertEquals(
                    List.of(made.ranks * made.now[0], made.ranks),
                    List.of(sum(whole), whole.idlest().size()));
            for (Accounts.OfRank rank : whole.idlest()) {
                long[] expected = made.accounts[rank.rank()];
                // The simulator does not know which waiting its pauses cause.
                long caused = rank.in(Account.TRACER) - expected[Account.TRACER.ordinal()];
                expected[Account.TRACER.ordinal()] += caused;
                expected[Account.WAITING.ordinal()] -= caused;
                assertTrue(caused == 0 || pauses && caused > 0);
                assertEquals(LongStream.of(expected).boxed().toList(), rank.nanos());
            }
            assertEquals(
                    whole.of(Account.WAITING), delays.totals().orElseThrow().total() + whole.waitingAtEnd());
            long cut = new Random(seed).nextLong(1, whole.to());
            Accounts before = delays.accounts(0, cut, Progress.NONE).orElseThrow();
            Accounts after = delays.accounts(cut, whole.to(), Progress.NONE).orElseThrow();
            assertEquals(before.total(), sum(before));
            Account.ALL.forEach(account -> assertEquals(whole.of(account), before.of(account) + after.of(account)));
        }
    }

    @Property(tries = 100, seed = "12")
    void pausesChangeNeitherTheIdealRunNorAddToTheWaiting(@ForAll long seed) throws IOException {
        try (Sandbox sandbox = new Sandbox()) {
            Delays plain = sandbox.delays(sandbox.analyse(sandbox.build(new Simulator(seed, false).program)));
            Delays paused = sandbox.delays(sandbox.analyse(sandbox.build(new Simulator(seed, true).program)));
            assertEquals(
                    plain.efficiency().orElseThrow().ideal(),
                    paused.efficiency().orElseThrow().ideal());

            assertTrue(paused.accounts().orElseThrow().of(Account.WAITING)
                    <= plain.accounts().orElseThrow().of(Account.WAITING));
        }
    }
}
