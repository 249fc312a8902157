package org.commglyph.analysis.delays;

import java.util.BitSet;
import java.util.function.IntPredicate;
import org.commglyph.analysis.functions.Exclusive;
import org.commglyph.analysis.program.Extent;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Role;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Search;

/** Gives each stretch of a rank's main thread its {@link Account}. */
final class Ledger {

    /** Takes the stretches in the order of time. */
    interface Sink {
        /**
         * @param call the one that the time is charged to; may be {@link Calls#NONE}
         * @param next for computing, the next call that begins; may be {@link Calls#NONE}
         * @param wait the row in {@link Waits} of the wait that it is part of; else negative
         */
        void add(Account account, int call, int next, int wait, long from, long to);
    }

    private final Trace trace;
    private final Calls calls;
    private final Extent extent;
    private final CallFacts facts;

    /** Whether it is known whom a call waits for, if anybody. */
    private final IntPredicate isExplained;

    private final PollingLoops loops;
    private final Waits waits;
    private final Account outsideCalls;
    /** Of the time before a rank's first record, and after its last. */
    private final Account outsideRecord;

    /** The paths of the program's functions that MPI calls, as it does an operation of a reduction. */
    private final BitSet withinMpi = new BitSet();

    /** The calls that still wait as the trace ends. */
    private final BitSet stuck;

    /** For each rank, how much of its waiting for the last to finish is the tracer's. */
    final long[] atEndByTracer;

    Ledger(
            Trace trace,
            Extent extent,
            CallFacts facts,
            IntPredicate isExplained,
            PollingLoops loops,
            Waits waits,
            BitSet stuck,
            long[] atEndByTracer) {
        this.trace = trace;
        this.extent = extent;
        this.facts = facts;
        this.isExplained = isExplained;
        this.loops = loops;
        this.waits = waits;
        this.stuck = stuck;
        calls = trace.calls();
        outsideRecord =
                trace.habits().contains(Habit.EXCERPTS) && !trace.habits().contains(Habit.UNTIMED)
                        ? Account.TRACER
                        : Account.NOT_TRACED;
        outsideCalls = trace.isCharm()
                ? Account.RUNTIME
                : trace.habits().contains(Habit.UNTIMED) ? Account.NOT_TRACED : Account.COMPUTING;
        this.atEndByTracer = atEndByTracer;
        Definitions definitions = trace.definitions();
        for (int path = 1; path < definitions.pathCount(); path++) {
            int parent = definitions.parent(path);
            withinMpi.set(
                    path, withinMpi.get(parent) || definitions.roleOf(parent).isMpi());
        }
    }

    /** Covers all the time between two times within the run. The rank is active. */
    void walk(int rank, long from, long to, Sink sink) {
        long begin = Math.max(from, Math.min(to, extent.begin(rank)));
        long finish = Math.max(begin, Math.min(to, extent.finish(rank)));
        long late = Math.max(finish, Math.min(to, extent.finish(rank) + atEndByTracer[rank]));
        Walk walk = new Walk(trace.locations().first(rank), begin, sink);
        walk.charge(outsideRecord, Calls.NONE, -1, from, begin);
        Exclusive.walkCalls(calls, trace.locations().first(rank), begin, finish, walk);
        walk.charge(Account.TRACER, Calls.NONE, -1, finish, late);
        walk.charge(afterFinishOf(rank), Calls.NONE, -1, late, to);
    }

    private Account afterFinishOf(int rank) {
        return extent.isFinalised(rank) ? Account.WAITING : extent.isSwitchedOff(rank) ? Account.TRACER : outsideRecord;
    }

    /** Of a call's time outside its wait. */
    private Account accountOf(int call, Role role) {
        return switch (role) {
            case USER -> call == Calls.NONE ? outsideCalls : Account.COMPUTING;
            case RUNTIME, BOOKKEEPING -> stuck.get(call) ? Account.WAITING : Account.RUNTIME;
            case PAUSE -> Account.TRACER;
            case UNTRACED -> Account.NOT_TRACED;
            case POLL, TEST -> Account.POLLING;
            case ISEND, IRECEIVE, START, MOVE -> stuck.get(call) ? Account.WAITING : Account.MOVING_DATA;
            default -> stuck.get(call) ? Account.WAITING : accountOfBlocking(call, role);
        };
    }

    private Account accountOfBlocking(int call, Role role) {
        if (!isExplained.test(call)
                && role != Role.FILE
                && !facts.standard(call).begins()) {
            return Account.UNEXPLAINED;
        }
        return role == Role.PROBE ? Account.POLLING : Account.MOVING_DATA;
    }

    /** Lays one thread's waits and loops of polls over its calls. */
    private final class Walk implements Exclusive.CallSink {
        private final Sink sink;
        private final int endWait;
        private final int endLoop;
        private int wait;
        /** When that begins. */
        private long nextWait;

        private int loop;
        private int next = Calls.NONE;

        Walk(int location, long from, Sink sink) {
            this.sink = sink;
            endWait = waits.first(location + 1);
            endLoop = loops.firstFrom(calls.first(location + 1));
            wait = waits.firstAfter(location, from);
            nextWait = wait < endWait ? waits.from(wait) : Long.MAX_VALUE;
            loop = Search.first(
                    loops.firstFrom(calls.first(location)), endLoop, each -> calls.start(loops.last(each)) > from);
        }

        @Override
        public void add(int innermost, int following, long from, long to) {
            next = following;
            int path = calls.path(innermost);
            Role role = facts.roleOfPath(path);
            int around = role == Role.USER && withinMpi.get(path) ? facts.inMpi(innermost) : Calls.NONE;
            int call = around == Calls.NONE ? innermost : around;
            Account account = accountOf(call, around == Calls.NONE ? role : facts.role(around));
            while (loop < endLoop && calls.start(loops.last(loop)) <= from) {
                loop++;
            }
            if (account != Account.TRACER && loop < endLoop && loops.start(loop) <= from) {
                account = Account.POLLING;
                call = loops.last(loop);
            }
            long now = from;
            for (; nextWait < to; nextWait = ++wait < endWait ? waits.from(wait) : Long.MAX_VALUE) {
                long start = Math.max(now, waits.from(wait));
                long end = Math.max(start, Math.min(to, waits.until(wait)));
                long own = account == Account.TRACER
                        ? end
                        : Math.max(start, Math.min(end, waits.from(wait) + waits.byTracer(wait)));
                charge(account, call, -1, now, start);
                charge(Account.TRACER, account == Account.TRACER ? call : Calls.NONE, wait, start, own);
                charge(
                        facts.role(waits.call(wait)).polls() ? Account.POLLING : Account.WAITING,
                        waits.call(wait),
                        wait,
                        own,
                        end);
                now = end;
                if (waits.until(wait) > to) {
                    break;
                }
            }
            charge(account, call, -1, now, to);
        }

        void charge(Account account, int call, int row, long from, long to) {
            if (from < to) {
                sink.add(account, call, next, row, from, to);
            }
        }
    }
}
