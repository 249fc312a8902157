package org.commglyph.jobs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import org.commglyph.jobs.read.Hints;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runtimes and core hours are those that a job has really had. */
class RuntimeTest extends InLogs {
    @ParameterizedTest
    @CsvSource({
        "Elapsed|AllocCPUS, 01:00:00|64",
        "ElapsedRaw|NCPUS, 3600|64",
        "Suspended|AllocCPUS, 09:00:00|64",
        "Elapsed|Suspended|AllocTRES, 01:00:00|09:00:00|cpu=64",
        "Elapsed|Suspended|AllocCPUS, INVALID|09:00:00|64",
        "CPUTime|AllocCPUS, 2-16:00:00|64",
        "CPUTimeRAW|AllocCPUS, 230400|64",
        "CPUTimeRAW|Elapsed, 230400|01:00:00"
    })
    void aJobThatWasSuspendedForNineOfTenHoursRanForOne(String columns, String cells) throws IOException {
        JobLog log = read("JobID|User|Submit|Start|End|State|" + columns
                + "\n1|ann|2024-03-01T08:00:00|2024-03-01T08:00:00|2024-03-01T18:00:00|COMPLETED|" + cells + "\n");
        assertEquals(List.of("ann 2024-03-01 08:00:00 0 3600 COMPLETED"), jobsOf(log));
        assertEquals(64, coreHoursOf(log));
        assertEquals("2024-03-01 18:00:00", log.dateOf(log.jobs().end(0)));
        assertEquals(List.of(), log.warnings());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "None",
                "Unknown",
                "0",
                "1970-01-01T01:00:00",
                "1969-12-31T16:00:00",
                "2106-02-07T06:28:14",
                "4294967294"
            })
    void aJobThatNeverStartedHasNoRuntime(String start) throws IOException {
        for (String elapsed : List.of("", "00:00:00", "19783-08:05:00")) {
            JobLog log = read("JobID|User|Submit|Start|End|State|NCPUS|Elapsed\n1|bob|2024-03-01T08:00:00|" + start
                    + "|2024-03-01T08:05:00|CANCELLED by 7|4|" + elapsed + "\n");
            assertEquals(List.of("bob 2024-03-01 08:00:00 ? ? CANCELLED"), jobsOf(log));
        }
    }

    @Test
    void anOldSlurmStartsAJobThatNeverRanAtItsEnd() throws IOException {
        assertEquals(List.of("bob 2024-03-01 08:00:00 ? ? CANCELLED"), jobsOf(read("""
                JobID|User|Submit|Start|End|Elapsed|State|NodeList
                1|bob|2024-03-01T08:00:00|2024-03-01T09:00:00|2024-03-01T09:00:00|00:00:00|CANCELLED|None assigned
                """)));
    }

    @Test
    void clocksThatAreChangedChangeNoRuntime() throws IOException {
        String log = """
                JobID|User|Submit|Start|End|Elapsed|State
                1|a|2024-03-31T01:40:00|2024-03-31T01:50:00|2024-03-31T03:10:00|00:20:00|COMPLETED
                2|a|2024-10-27T02:40:00|2024-10-27T02:50:00|2024-10-27T02:10:00|00:20:00|COMPLETED
                3|a|2024-10-27T02:50:00|2024-10-27T02:05:00|2024-10-27T02:25:00|00:20:00|COMPLETED
                4|a|2024-10-27T01:50:00|2024-10-27T01:50:00|2024-10-27T02:10:00|01:20:00|COMPLETED
                """;
        JobLog bare = read(log);
        Jobs zoned =
                read(log, Hints.parse(List.of(), "", "", "Europe/Paris", false)).jobs();
        long[] minutes = {20, 20, 20, 80};
        for (int job = 0; job < minutes.length; job++) {
            assertEquals(minutes[job] * 60e9, bare.jobs().runtime(job));
            assertEquals(minutes[job] * 60e9, zoned.end(job) - zoned.start(job));
        }
        assertEquals(15 * 60e9, zoned.waiting(2));
        assertTrue(warns(bare, "--zone", "log:2"));
    }

    @Test
    void theRunsOfARequeuedOrResizedJobAreOneJobAlsoInExportsThatOverlap() throws IOException {
        String runs = """
                JobID|User|Submit|Start|End|Elapsed|State|AllocCPUS
                1|ann|2024-03-01T08:00:00|2024-03-01T08:01:00|2024-03-01T09:01:00|01:00:00|REQUEUED|4
                1|ann|2024-03-01T09:01:00|2024-03-01T10:00:00|2024-03-01T11:00:00|01:00:00|NODE_FAIL|4
                2|bob|2024-03-01T09:30:00|2024-03-01T09:30:00|2024-03-01T10:00:00|00:30:00|PREEMPTED|2
                1|ann|2024-03-01T11:00:00|2024-03-01T12:00:00|2024-03-01T13:00:00|01:00:00|RESIZING|4
                """;
        String pending = "1|ann|2024-03-01T13:00:00|Unknown|Unknown|00:00:00|PENDING|1\n";
        String last = "1|ann|2024-03-01T13:00:00|2024-03-01T13:00:00|2024-03-01T15:00:00|02:00:00|COMPLETED|1\n";
        for (String text : List.of(runs + last, runs + pending + runs + last + runs)) {
            JobLog log = read(text);
            assertEquals(
                    List.of("ann 2024-03-01 08:00:00 60 18000 COMPLETED", "bob 2024-03-01 09:30:00 0 1800 CANCELLED"),
                    jobsOf(log));
            assertEquals(15, coreHoursOf(log));
        }
        assertEquals(
                "ann 2024-03-01 08:00:00 60 10800 UNFINISHED",
                jobsOf(read(runs)).get(0));
    }

    @Test
    void anArraysTasksCountAsFarAsItsIdShowsThem() throws IOException {
        for (String id : List.of("9_[1-2,4-6,...]", "9_[1-2,4-5,17-1...%4]", "9_[1-2,4-6+")) {
            JobLog log = read("JobID|User|Submit|State\n" + id + "|ann|2024-03-01T08:00:00|CANCELLED\n");
            assertTrue(log.jobs().count() == 5 && warns(log, "SLURM_BITSTR_LEN=0", "log:2"), id);
        }
    }

    @Test
    void sacctsJsonHasMasksFlagsAndAllocatedCores() throws IOException {
        JobLog log = read("""
                {"jobs": [
                 {"job_id": 1, "user": "ann", "name": "x", "state": {"current": ["PENDING", "REQUEUED"]},
                  "required": {"CPUs": 1},
                  "tres": {"allocated": [{"type": "mem", "count": 9}, {"type": "cpu", "count": 8}]},
                  "time": {"submission": 1709283600, "start": 1709283600, "end": 1709287200, "elapsed": 3600}},
                 {"job_id": 2, "user": "bob", "name": "y", "state": {"current": ["CANCELLED"]},
                  "array": {"job_id": 2, "task": "0x1E"}, "required": {"CPUs": 1}, "tres": {"allocated": []},
                  "time": {"submission": 1709283600, "start": 0, "end": 1709287200, "elapsed": 0}}]}
                """, Hints.parse(List.of("experiment=JobName"), "", "", "", false));
        assertEquals(
                List.of("ann 2024-03-01 09:00:00 0 3600 UNFINISHED", "bob 2024-03-01 09:00:00 ? ? CANCELLED"),
                jobsOf(log).stream().distinct().toList());
        assertEquals(
                List.of(5, 8.0, 1),
                List.of(log.jobs().count(), coreHoursOf(log), log.jobs().experiment(4)));
    }

    @ParameterizedTest
    @CsvSource({
        "JobStatus=3;LastJobStatus=5;RemoteWallClockTime=3600.0, 8",
        "JobStatus=4;RemoteWallClockTime=7200;CumulativeSuspensionTime=1800, 12",
        "JobStatus=4;RemoteWallClockTime=3600;CpusProvisioned=12, 12",
        "JobStatus=4;RemoteWallClockTime=3600;MaxHosts=3, 24",
        "JobStatus=4;RemoteWallClockTime=0.0, 80",
        "JobStatus=3;LastJobStatus=5, NaN",
        "JobStatus=4;JobCurrentStartDate=1700030000, NaN"
    })
    void htcondorCountsTheTimeOnAMachine(String attributes, double coreHours) throws IOException {
        JobLog log = read(("Owner=\"ann\";QDate=1700000000;JobStartDate=1700000060;CompletionDate=0;"
                        + "EnteredCurrentStatus=1700036060;RequestCpus=8;" + attributes)
                .replace(';', '\n'));
        assertEquals(coreHours, coreHoursOf(log));
        assertEquals(Double.isNaN(coreHours), warns(log, "no RemoteWallClockTime"));
    }

    @Test
    void aLogSaysWhenItCannotTellHowLongJobsRan() throws IOException {
        String dates = "2024-03-01T08:00:00,2024-03-01T08:00:00,2024-03-01T10:00:00";
        assertTrue(warns(read("JobID,Submit,Start,End\n1," + dates + "\n"), "no Elapsed"));
        String own = "submit,start,end,duration\n" + dates + ",120\n";
        assertTrue(warns(read(own), "--column runtime="));
        assertEquals(7200e9, read(own).jobs().runtime(0));
        assertEquals(
                120e9,
                read(own, Hints.parse(List.of("runtime=duration"), "", "", "", false))
                        .jobs()
                        .runtime(0));
    }
}
