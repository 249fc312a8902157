package org.commglyph.analysis.delays;

import java.util.Arrays;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.MpiCall;
import org.commglyph.trace.Role;
import org.commglyph.trace.Trace;

/** What the delays ask of each call, quickly. */
final class CallFacts {
    final Calls calls;
    final boolean hasMpi;
    final boolean hasPauses;
    final boolean hasSynchronousSends;
    private final Role[] roles;
    private final MpiCall[] standard;

    CallFacts(Trace trace) {
        calls = trace.calls();
        Definitions definitions = trace.definitions();
        hasPauses = definitions.hasRole(role -> role == Role.PAUSE);

        hasMpi = definitions.hasRole(Role::isMpi);
        roles = new Role[definitions.pathCount()];
        Arrays.setAll(roles, definitions::roleOf);
        standard = new MpiCall[roles.length];
        Arrays.setAll(standard, definitions::inMpi);
        hasSynchronousSends = Arrays.stream(standard).anyMatch(MpiCall::isSynchronous);
    }

    Role role(int call) {
        return roles[calls.path(call)];
    }

    Role roleOfPath(int path) {
        return roles[path];
    }

    MpiCall standard(int call) {
        return standard[calls.path(call)];
    }

    /** When a call sets to work: at its start, or after a flush that its first record set off. */
    long arrival(int call) {
        boolean isHeldUp = hasPauses
                && !calls.isLeaf(call)
                && role(call + 1) == Role.PAUSE
                && calls.start(call + 1) - calls.start(call) <= calls.end(call) - calls.end(call + 1);
        return isHeldUp ? calls.end(call + 1) : calls.start(call);
    }

    /** The call itself or the nearest around it that is MPI's; else {@link Calls#NONE}. */
    int inMpi(int call) {
        int up = call;
        while (up != Calls.NONE && !role(up).isMpi()) {
            up = calls.parent(up);
        }
        return up;
    }

    /** Whether a call is MPI's and has to do with other ranks, as MPI_Wtime and MPI_Get_count have not. */
    boolean communicates(int call) {
        return role(call).isMpi()
                && (role(call) != Role.BOOKKEEPING || standard(call).flow() != MpiCall.Flow.NONE);
    }
}
