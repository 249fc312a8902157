package org.commglyph.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.commglyph.testing.Inputs;
import org.junit.jupiter.api.Test;

class JobsCommandTest extends InCommand {
    private static final String LOG = """
            user,group,submit,start,end,cores,name
            ann<b>,ann<b>,0,20,3620,2,x
            ann<b>,ann<b>,4000,4000,5800,4,x
            """;

    @Test
    void theRiccLogAgreesWithASortAndALoop() throws IOException {
        Path log = Inputs.shared("traces/public/swf/ricc-2010/RICC-2010-2.swf.gz");
        // Fields 12, 2, 3 and 4 are the user, the submission, the wait and the runtime.
        String[] expected = Inputs.tool(
                        "sh",
                        "-c",
                        "gzip -dc \"$0\" | awk '!/^;/ {print $12, $2, $2 + $3 + $4}' | sort -s -k1,1n -k2,2n"
                                + " | awk '$1 == u {t = $2 - c; if (t < 0) n++; else {k++; s += t}}"
                                + " $1 != u || $2 - l > 60 {b++} {u = $1; l = $2; c = $3}"
                                + " END {printf \"%d %d %d %.6f\", b, k, n, s / k}'",
                        log.toString())
                .split(" ");
        JsonObject result = run("jobs", "--json", log.toString()).json();
        assertHas("{format: swf, jobs: 447794, users: 176, bags: " + expected[0] + "}", result);
        assertHas("{count: %s, negative: %s}".formatted(expected[1], expected[2]), result.get("thinkTime"));
        assertEquals(
                Double.parseDouble(expected[3]),
                result.getAsJsonObject("thinkTime").get("meanNs").getAsDouble() / 1e9,
                1e-5);
    }

    @Test
    void aCommandForTracesNamesTheOneForLogs() throws IOException {
        Result refused = run("info", sandbox.write("log.csv", LOG).toString());
        assertEquals(1, refused.status());
        assertTrue(refused.err().contains("log.csv: a job log, not a trace; 'commglyph jobs'"), refused.err());
    }

    @Test
    void everyFormStatesTheCutOffAndCanHideTheNames() throws IOException {
        String log = sandbox.write("log.csv", LOG).toString();
        Path page = sandbox.path("a.html");
        JsonObject result = run("jobs", "--json", "--cutoff", "8h", log, log).json();
        assertHas("{format: csv, jobs: 2, users: 1, bags: 2, cutoffNs: 28800000000000}", result);
        assertHas(
                "{group: 'ann<b>', coreHours: 4, meanWaitNs: 10000000000}",
                result.getAsJsonArray("groups").get(0));
        assertHas(
                "{log: 'log.csv (2)', reading: job, fromNs: 3600000000000, count: 1, meanNs: 380000000000}",
                result.getAsJsonArray("response").get(2));
        run("jobs", log, "-o", page.toString());
        assertTrue(Files.readString(page).contains("ann&lt;b&gt;")
                && !Files.readString(page).contains("<b>"));
        for (String form : List.of("--top=9", "--json", "--csv", "-o=" + page)) {
            Result hidden = run("jobs", log, "--anonymise", "--cutoff=8h", "--experiment=name", form);
            String all = hidden.out() + hidden.err() + (form.startsWith("-o") ? Files.readString(page) : "");
            assertTrue(!all.matches("(?s).*\\bann\\b.*") && all.matches("(?s).*(over 8 h|28800000000000).*"), form);
        }
    }

    @Test
    void bagsOfOneMomentKeepTheFilesOrderInEveryReading() throws IOException {
        // Think times of 3,590 and 600, and one of -10 between the two jobs of one moment.
        String log = sandbox.write("tie.csv", """
                user,name,submit,start,end
                a,x,0,0,10
                a,y,3600,3600,3610
                a,x,3600,3600,6600
                a,x,7200,7200,7210
                """).toString();
        JsonArray readings =
                run("jobs", "--json", "--experiment=name", log).json().getAsJsonArray("readings");
        assertHas("{reading: experiment, meanNs: 2095000000000}", readings.get(2));
    }

    @Test
    void aColumnsUnitAndSlurmsAllocatedResourcesCount() throws IOException {
        String log = sandbox.write("units.txt", """
                User|Account|Submit|Wait (min)|runtime_hours|AllocTRES|ReqCPUS
                a|g|2024-03-01T00:00:00|2|1.5|billing=9,cpu=8,mem=4G|1
                """).toString();
        assertHas(
                "{coreHours: 12, meanWaitNs: 120000000000}",
                run("jobs", "--json", "--column=wait=Wait (min)", "--column=runtime=runtime_hours", log)
                        .json()
                        .getAsJsonArray("groups")
                        .get(0));
    }

    @Test
    void aSchedulersJsonIsALogOfItsFormat() throws IOException {
        String log = sandbox.write("history.json", """
                [{"Owner": "ann", "QDate": 1709539200, "JobStatus": 4, "ExitBySignal": true, "RequestCpus": 4,
                  "JobStartDate": 1709539800, "CompletionDate": 1709639800, "RemoteWallClockTime": 3600.0}]
                """).toString();
        assertHas(
                "{format: htcondor, failed: 1, coreHours: 4}",
                run("jobs", "--json", log).json().getAsJsonArray("logs").get(0));
        assertTrue(run("info", log).err().contains("a job log, not a trace"));
    }

    @Test
    void wrongOptionsAreRefusedAndTheLogIsKept() throws IOException {
        String log = sandbox.write("log.html", LOG).toString();
        assertEquals(1, run("jobs", log, "-o", log).status());
        assertEquals(LOG, Files.readString(Path.of(log)));
        for (String wrong : List.of(
                "--cutoff=soon", "--bin-width=0", "--column=colour=1", "--zone=Mars", "--dates=ymd", "-o=a.gif")) {
            assertEquals(2, run("jobs", log, wrong).status(), wrong);
        }
    }
}
