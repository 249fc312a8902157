package org.commglyph.analysis.patterns;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Function;
import org.commglyph.trace.Role;

/**
 * Finds the first caller that tells operations apart. A wrapper does one thing for its callers: all its communication,
 * however far down and from however many lines, is sends or is one collective function.
 */
final class Wrappers {
    /** How one of the program's functions communicates, and for whom. */
    private static final class Use {
        final Set<String> acts = new HashSet<>();
        final Set<Object> callingFunctions = new HashSet<>();

        /** For each of its own sites, those from which that is reached. */
        final Map<CallSite, Set<CallSite>> callers = new HashMap<>();

        boolean isRecursive;

        boolean isWrapper() {
            return acts.size() == 1 && !isRecursive;
        }

        boolean isShared() {
            return callingFunctions.size() > 1 || callers.values().stream().anyMatch(each -> each.size() > 1);
        }
    }

    private final Map<Object, Use> uses = new HashMap<>();

    /** For each MPI function, the sites that call it. */
    private final Map<String, Set<CallSite>> ownSites = new HashMap<>();

    /** Takes a call path: its function, and its sites from level 0 up. */
    void add(Function call, List<CallSite> sites) {
        for (int level = 0; level < sites.size(); level++) {
            CallSite site = sites.get(level);
            Use use = useOf(site);
            use.acts.add(call.role() == Role.COLLECTIVE ? call.name() : "");
            Set<CallSite> callers = use.callers.computeIfAbsent(site, any -> new HashSet<>());
            if (level + 1 < sites.size()) {
                CallSite caller = sites.get(level + 1);
                callers.add(caller);
                use.callingFunctions.add(functionOf(caller));
                use.isRecursive |= functionOf(caller).equals(functionOf(site));
            }
        }
        sites.stream().limit(1).forEach(ownSites.computeIfAbsent(call.name(), any -> new HashSet<>())::add);
    }

    /** A site with no name stands for its function. */
    static Object functionOf(CallSite site) {
        return site.caller().name().isEmpty() ? site : site.caller().name();
    }

    private Use useOf(CallSite site) {
        return uses.computeIfAbsent(functionOf(site), any -> new Use());
    }

    /** The telling level of a path, once all have been added. */
    int levelOf(Function call, List<CallSite> sites) {
        if (call.equals(Function.REDUCTION) || call.equals(Function.REDUCTION_RESULT)) {
            return Math.min(1, sites.size() - 1);
        }
        // A program's only call of an MPI function is wrapped, whatever else its function does.
        boolean isOnly = ownSites.getOrDefault(call.name(), Set.of()).size() == 1;
        int telling = 0;
        for (int level = 0; level + 1 < sites.size(); level++) {
            Use use = useOf(sites.get(level));
            if (!use.isWrapper() && !(isOnly && level == 0)) {
                break;
            }
            if (telling == 0) {
                telling = use.isShared() ? level + 1 : 0;
            } else if (use.callers.size() > 1) {
                // Its lines tell operations apart already.
                break;
            } else if (use.callingFunctions.size() > 1) {
                telling = level + 1;
            }
        }
        return telling;
    }
}
