package org.commglyph.jobs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.commglyph.jobs.read.Hints;
import org.commglyph.jobs.read.LogSource;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LogsTest extends InLogs {
    /** What most logs here hold: user, submission, wait and runtime in seconds, and outcome. */
    private static final List<String> JOBS =
            List.of("ann 2024-03-01 09:00:00 60 600 COMPLETED", "bob 2024-03-13 15:30:00 0 7200 FAILED");

    private JobLog read(String text, String dates, String... columns) throws IOException {
        return read(text, Hints.parse(List.of(columns), dates, "2024", "", false));
    }

    static Stream<String> sameJobs() {
        return Stream.concat(tables(), ofAttributes());
    }

    private static Stream<String> tables() {
        return Stream.of("""
                JobID|User|JobName|Submit|Start|End|State|
                7|ann|a|"b|2024-03-01T09:00:00|2024-03-01T09:01:00|2024-03-01T09:11:00|COMPLETED|
                7.batch||batch|2024-03-01T09:01:00|2024-03-01T09:01:00|2024-03-01T09:11:00|COMPLETED|
                8+0|bob|c|2024-03-13T15:30:00|2024-03-13T15:30:00|Unknown|RUNNING|
                JobID|User|JobName|Submit|Start|End|State|
                8+0|bob|c|2024-03-13T15:30:00|2024-03-13T15:30:00|2024-03-13T17:30:00|TIMEOUT|
                """, """
                JobID     User              Submit               Start    Elapsed      State
                ------ ------- ------------------- ------------------- ---------- ----------
                700_10     ann 2024-03-01T09:00:00 2024-03-01T09:01:00      10:00  COMPLETED
                700_1+         2024-03-01T09:01:00 2024-03-01T09:01:00      10:00  COMPLETED
                8          bob 2024-03-13T15:30:00 2024-03-13T15:30:00 0-02:00:00 OUT_OF_ME+
                """, """
                CompletionDate = 0
                owner = "ann"
                QDate = 1709283600
                JobStartDate = 1709283660
                JobStatus = 4
                CompletionDate = 1709284260
                *** Offset = 0 ClusterId = 7
                Owner = "bob"
                QDate = 1710343800
                JobCurrentStartDate = 1710343800
                CompletionDate = 1710351000
                JobStatus = 4
                ExitCode = 2
                """, """
                Jobs of March, by user;;;;

                User name;Submit Time;Start (UTC);End;Status
                ann;01.03.2024 09:00;01.03.2024 09:01;01.03.2024 09:11;completed
                ;;;;
                bob;13.03.2024 15:30;13.03.2024 15:30;13.03.2024 17:30;failed
                Total;;;;
                """, """
                owner,note,submitted_at,started_at,finished_at,state
                ann,"one,
                two",1/3/24 9:00 AM,1/3/24 9:01 AM,1/3/24 9:11 AM,done
                bob,,13/3/24 3:30 PM,13/3/24 3:30 PM,13/3/24 5:30 PM,error
                """, """
                user\tsubmit\tstart\tend\texit code
                ann\tFri Mar 1 10:00:00 CET 2024\t2024-03-01T10:01:00.000+01:00\t1 March 2024 09:11\t0
                bob\t1710343800000\t1,710,343,800\t20240313173000\t1
                """, """
                Owner QDate      Args      JobStartDate CompletionDate JobStatus ExitBySignal ExitCode
                ann   1709283600 -n 4 fast 1709283660   1709284260     4         false        0
                bob   1710343800 undefined 1710343800   1710351000     4         true         undefined
                """, """
                Owner, QDate,      Cmd,  JobStartDate, RemoteWallClockTime, JobStatus, ExitSignal
                ann,   1709283600, a, b, 1709283660,   600.0,               4,         undefined
                bob,   1710343800, c,    1710343800,   7200.0,              4,         9
                """);
    }

    private static Stream<String> ofAttributes() {
        return Stream.of("""
                Owner = ann QDate = 1709283600 JobStartDate = 1709283660 CompletionDate = 1709284260 ExitCode = 0
                Owner = bob QDate = 1710343800 JobStartDate = 1710343800 CompletionDate = 1710351000 ExitCode = 1
                """, """
                Owner = ann
                QDate = 1709283600
                JobStartDate = 1709283660
                CompletionDate = 1709284260
                ExitCode = 0
                Owner = bob
                QDate = 1710343800
                JobStartDate = 1710343800
                CompletionDate = 1710351000
                ExitBySignal = TRUE
                """, """
                [{"Owner": "ann", "QDate": 1709283600, "JobStartDate": 1709283660, "CompletionDate": 1709290000,
                  "RemoteWallClockTime": 9.0E+02, "CumulativeSuspensionTime": 300, "JobStatus": 4, "ExitCode": 0,
                  "ExitBySignal": false, "ExitSignal": 9, "ToE": {"Who": "itself"}, "Rank": "\\/Expr(a > 1)\\/"}
                ,
                 {"owner": "bob", "QDate": 1710343800, "JobStartDate": 1710343800, "CompletionDate": 1710351000,
                  "JobStatus": 4, "ExitCode": null, "ExitBySignal": true}]
                """, """
                {"Owner":"ann","QDate":1709283600,"JobStartDate":1709283660,"RemoteWallClockTime":600,"JobStatus":4}
                {"Owner":"bob","QDate":1710343800,"JobStartDate":1710343800,"RemoteWallClockTime":7200,"ExitCode":3}
                """, """
                {"meta": {"plugin": {"type": "openapi\\/dbv0.0.37"}}, "errors": [], "jobs": [
                 {"job_id": 7, "user": null, "association": {"user": "ann"}, "array": {"job_id": 0, "task": null},
                  "state": {"current": "COMPLETED"}, "exit_code": {"status": "SUCCESS", "return_code": 0},
                  "steps": [{"state": "FAILED", "time": {"elapsed": 1}}],
                  "time": {"submission": 1709283600, "start": 1709283660, "end": 1709284360, "elapsed": 600}},
                 {"job_id": 8, "user": "bob", "state": {"current": ["COMPLETED"]},
                  "exit_code": {"status": ["SIGNALED"], "return_code": {"set": false, "infinite": false, "number": 0}},
                  "time": {"submission": {"set": true, "infinite": false, "number": 1710343800},
                   "start": {"set": true, "infinite": false, "number": 1710343800}, "elapsed": 7200,
                   "end": {"set": true, "infinite": false, "number": 1710351000}}}], "warnings": []}
                """);
    }

    @ParameterizedTest
    @MethodSource
    void sameJobs(String log) throws IOException {
        assertEquals(JOBS, jobsOf(read(log, "")));
        assertTrue(new LogSource(sandbox.path("log")).isRecognised());
    }

    @Test
    void whatIsUnknownStaysUnknown() throws IOException {
        assertEquals(
                List.of("3 2024-03-01 10:00:05 ? 88 COMPLETED", "? 2024-03-01 10:00:09 2 ? CANCELLED"),
                jobsOf(read("""
                        ; UnixStartTime: 1709283600
                          ; TimeZoneString: Europe/Paris
                        1 5 -1 88.51 -1 -1 -1 4 -1 -1 1 3 -1 -1 -1 -1 -1 -1
                        1 5 0 40 4 -1 -1 4 -1 -1 2 3 -1 -1 -1 -1 -1 -1
                        2 9 2 -1 1 -1 -1 1 -1 -1 5 -1 -1 -1 -1 -1 -1 -1
                        """, "")));
        JobLog slurm = read("""
                JobID|User|Submit|Start|End|Elapsed|State
                1|nan|2024-03-01T09:00:00|2024-03-01T09:00:10|2024-03-02T09:00:10|00:05:00|RUNNING
                2_[1-5:2,9%2]|ann|2024-03-01T09:00:00|2024-03-01T12:00:00|Unknown|00:00:00|PENDING
                """, "");
        assertEquals(
                List.of("nan 2024-03-01 09:00:00 10 ? UNFINISHED", "ann 2024-03-01 09:00:00 ? ? UNFINISHED"),
                jobsOf(slurm).stream().distinct().toList());
        assertEquals(List.of(5, List.of("end", "cores")), List.of(slurm.jobs().count(), slurm.missing()));
    }

    @Test
    void aDurationMayHaveADecimalComma() throws IOException {
        JobLog log = read("user;submit;start;runtime\nann;2024-03-01 09:00:00;2024-03-01 09:00:00;0:01:30,500\n", "");
        assertEquals(90_500_000_000L, log.jobs().end(0) - log.jobs().start(0));
    }

    @Test
    void htcondorsTableRunsBackOverTheNewYear() throws IOException {
        assertEquals(
                List.of(
                        "ann 2024-01-01 00:10:00 0 930 COMPLETED",
                        "bob 2023-12-31 23:00:00 600 3600 COMPLETED",
                        "bob 2023-12-31 22:00:00 ? ? CANCELLED"),
                jobsOf(read("""
                         ID     OWNER          SUBMITTED   RUN_TIME     ST COMPLETED   CMD
                          12.0   ann             1/1  00:10   0+00:15:30 C   1/1  00:25 /bin/sleep 930
                          11.1   bob            12/31 23:00   0+01:00:00 C   1/1  00:10 run a b
                          11.0   bob            12/31 22:00   0+00:00:00 X         ???  run
                        """, "")));
    }

    @Test
    void anAmbiguityIsNamedAndAnOptionSettlesIt() throws IOException {
        String slashes = "user,submit\nann,01/03/2024 09:00\n";
        String days = "user,submit\nann,45352.375\n";
        Map.of(
                        slashes,
                        "--dates dmy",
                        days,
                        "--dates serial",
                        "user,submit\nann,1.70928E+09\n",
                        "log:2: the time 1.70928E+09 has lost",
                        "a,b\n1,2\n",
                        "--column user=Owner")
                .forEach((log, message) -> {
                    String told = assertThrows(TraceException.class, () -> read(log, ""))
                            .getMessage();
                    assertTrue(told.contains(message), told);
                });
        for (JobLog log : List.of(
                read(slashes, "dmy"),
                read(days, "serial"),
                read("who,when\nann,1709283600\n", "", "user=who", "submit=When"),
                read("ann|1709283600\n", "", "user=1", "submit=2"))) {
            assertEquals(List.of("ann 2024-03-01 09:00:00 ? ? UNKNOWN"), jobsOf(log));
        }
        assertTrue(assertThrows(TraceException.class, () -> read(days, "", "group=field"))
                .getMessage()
                .endsWith("has no column field, but user, submit"));
    }

    @Test
    void anEmptyFileSaysSoAndIsPassedOverInAFolder() throws IOException {
        for (String nothing : List.of("", "\n \r\n", "\uFEFF", "[\n]\n")) {
            String told =
                    assertThrows(TraceException.class, () -> read(nothing)).getMessage();
            assertTrue(told.endsWith("log: is empty"), told);
        }
        Path folder = Files.createDirectory(sandbox.path("days"));
        Files.writeString(folder.resolve("1"), "");
        Files.writeString(folder.resolve("2"), sameJobs().findFirst().orElseThrow());
        assertTrue(new LogSource(folder).isRecognised());
        assertEquals(JOBS, jobsOf(new LogSource(folder).read("days", Hints.NONE, Progress.NONE)));
    }

    @Test
    void jsonThatIsCutGivesItsWholeJobsAndOtherDamageIsPlaced() throws IOException {
        String job = "{\"Owner\": \"\\u0061nn\", \"QDate\": 1709283600, \"ExitBySignal\": false}";
        for (int length = 0; length < job.length(); length++) {
            JobLog log = read("[" + job + ",\n" + job.substring(0, length));
            assertTrue(log.jobs().count() == 1 && warns(log, "end early", "log, job 2"), log.toString());
        }
        String told = assertThrows(TraceException.class, () -> read("[" + job + ",\n{]]"))
                .getMessage();
        assertTrue(told.contains("log, job 2: not the JSON of a job at line 2"), told);
    }

    @Test
    void spoiledLogsAreReadOrRefused() throws IOException {
        Random random = new Random(1);
        int read = 0;
        for (String log : sameJobs().toList()) {
            for (int turn = 0; turn < 50; turn++) {
                StringBuilder spoiled = new StringBuilder(log);
                random.ints(3, 0, log.length())
                        .forEach(at -> spoiled.setCharAt(at, "09|;,\" \n-/:.[_{}".charAt(random.nextInt(16))));
                try {
                    read += Study.of(
                                                    new Submissions(
                                                            read(spoiled.toString(), ""), Rules.USUAL, Progress.NONE),
                                                    Selection.ALL,
                                                    Progress.NONE)
                                            .all()
                                            .jobs()
                                    > 0
                            ? 1
                            : 0;
                } catch (TraceException e) {
                    assertTrue(e.getMessage().contains("log"), e.getMessage());
                }
            }
        }
        assertTrue(read > 400, read + " were read");
    }
}
