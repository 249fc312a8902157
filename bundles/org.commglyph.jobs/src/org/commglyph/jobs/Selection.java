package org.commglyph.jobs;

/**
 * The submissions of a stretch of time, with both its ends.
 *
 * @param user {@link Jobs#NONE} for all
 */
public record Selection(long from, long to, int user) {
    public static final Selection ALL = new Selection(Long.MIN_VALUE, Long.MAX_VALUE, Jobs.NONE);

    boolean holds(long submit, int owner) {
        return submit >= from && submit <= to && (user == Jobs.NONE || user == owner);
    }

    boolean holds(Jobs jobs, int job) {
        return holds(jobs.submit(job), jobs.user(job));
    }

    /** Empty for all. */
    public String describe(JobLog log) {
        return equals(ALL)
                ? ""
                : "Only what "
                        + (user == Jobs.NONE
                                ? "is submitted"
                                : log.users().get(user).replaceFirst("^\\d+$", "user $0") + " submits")
                        + (from == Long.MIN_VALUE ? "" : " from " + log.dateOf(from) + " to " + log.dateOf(to)) + ". ";
    }
}
