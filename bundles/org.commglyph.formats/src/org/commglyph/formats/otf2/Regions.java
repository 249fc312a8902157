package org.commglyph.formats.otf2;

import java.util.Set;
import org.commglyph.trace.Function;
import org.commglyph.trace.Role;
import org.commglyph.trace.SourceLine;

/** What a region is: by its paradigm and role, and by its name only where those say nothing. */
record Regions(GlobalDefinitions global, boolean statesParadigms) {
    private static final int UNKNOWN = 0;
    private static final int OPENMP = 3;
    private static final int MEASUREMENT = 6;

    /** OpenMP, POSIX threads, OmpSs, and the threads of Windows, Qt, ACE, TBB and MTAPI. */
    private static final Set<Integer> THREADS = Set.of(OPENMP, 7, 9, 14, 15, 16, 17, 20);

    /** GASPI, UPC and SHMEM. */
    private static final Set<Integer> ONE_SIDED = Set.of(11, 12, 13);

    private static final int FUNCTION = 1;
    private static final int ARTIFICIAL = 31;

    /**
     * The roles in which a thread is held up: wrapper, critical, atomic, barrier, implicit barrier, flush, ordered, and
     * creating or awaiting a task or a thread.
     */
    private static final Set<Integer> SYNCHRONISING = Set.of(2, 12, 14, 15, 16, 17, 18, 21, 22, 32, 33);

    /** TAU gives MPI's paradigm to any name with "mpi" in it, and a converter may call all regions the user's. */
    Regions(GlobalDefinitions global, Creator creator) {
        this(
                global,
                creator != Creator.TAU
                        && global.regions.values().stream()
                                .anyMatch(region -> region.paradigm() > GlobalDefinitions.PARADIGM_USER));
    }

    Function function(GlobalDefinitions.Region region) {
        String name = global.string(region.name());
        // Score-P puts a paradigm's name, such as "MPI", where a library function's file would be.
        String file = global.string(region.file());
        SourceLine place = region.line() > 0 || file.contains(".")
                ? new SourceLine(file, Math.max(0, region.line()), Math.max(0, region.lastLine()))
                : SourceLine.UNKNOWN;
        int paradigm = statesParadigms ? region.paradigm() : UNKNOWN;
        if (paradigm == GlobalDefinitions.PARADIGM_MPI) {
            return Function.ofMpi(name, place);
        }
        if (paradigm == UNKNOWN
                || paradigm == MEASUREMENT
                || region.role() == ARTIFICIAL
                || THREADS.contains(paradigm) && region.role() <= FUNCTION) {
            return Function.named(name, place);
        }
        Role role = ONE_SIDED.contains(paradigm)
                ? Role.OTHER_MPI
                : THREADS.contains(paradigm) && SYNCHRONISING.contains(region.role()) ? Role.RUNTIME : Role.USER;
        return new Function(name, name, role, place);
    }
}
