package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.commglyph.analysis.source.Mapping;
import org.commglyph.analysis.source.SourceFinder;
import org.commglyph.testing.InSandbox;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Function;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;

class SourceFinderTest extends InSandbox {
    private final List<Mapping> mappings = new ArrayList<>();

    private List<String> find(String function, SourceLine definition, SourceLine call) {
        SourceFinder finder =
                new SourceFinder(mappings, List.of(new SourceFinder.Root(sandbox.path(""), 5)), Progress.NONE);
        return finder.find(new CallSite(Function.named(function, definition), call)).stream()
                .map(found -> sandbox.path("").relativize(found.file()) + ":" + found.line() + found.name())
                .toList();
    }

    private List<String> find(String file) {
        return find("", SourceLine.UNKNOWN, new SourceLine(file, 7));
    }

    @Test
    void pathsMatchByWholeSegmentsFromTheirEnds() throws IOException {
        for (String file : List.of("data.c", "solver/a.c", "io/a.c")) {
            sandbox.write(file, "");
        }
        assertEquals(List.of("solver/a.c:7"), find("/cluster/home/project/solver/a.c"));
        assertEquals(List.of("io/a.c:7"), find("..\\io\\a.c"));
        assertEquals(List.of("io/a.c:7", "solver/a.c:7"), find("./a.c"));
        assertEquals(List.of(), find("ta.c"));
    }

    @Test
    void oneChoiceMapsTheWholeFolderAndABareNameOnlyItsOwnTrace() throws IOException {
        for (String file : List.of("old/src/a.c", "old/src/b.c", "new/src/a.c", "new/src/b.c")) {
            sandbox.write(file, "");
        }
        assertEquals(2, find("/cluster/app/src/b.c").size());

        mappings.add(Mapping.learn(
                "one.paje",
                new CallSite(Function.NONE, new SourceLine("/cluster/app/src/a.c", 1)),
                sandbox.path("new/src/a.c")));
        Mapping bare = Mapping.learn(
                "one.paje", new CallSite(Function.NONE, new SourceLine("a.c", 1)), sandbox.path("old/src/a.c"));

        assertEquals(new Mapping("", "/cluster/app", sandbox.path("new").toString()), mappings.get(0));
        assertEquals(List.of("new/src/b.c:7"), find("/cluster/app/src/b.c"));
        assertEquals(2, find("/cluster/application/src/b.c").size());
        assertEquals(List.of(true, false), List.of(bare.holdsFor("one.paje"), bare.holdsFor("two.paje")));
        mappings.add(bare);
        assertEquals(List.of("old/src/a.c:7"), find("./a.c"));
    }

    @Test
    void theRegionIsTheTracesOrEndsWhereTheFunctionDoes() throws IOException {
        sandbox.write(
                "a.cc", "struct A {\n  void go(int n) {\n    if (n) { put(\"}\", '}'); } // }\n    send();\n  }\n};\n");
        sandbox.write("b.f90", "subroutine step\n  if (a) then\n  end if\nend subroutine\n");
        SourceFinder finder =
                new SourceFinder(mappings, List.of(new SourceFinder.Root(sandbox.path(""), 1)), Progress.NONE);

        assertEquals(
                List.of("4 in 2-5", "2 in 2-5", "3 in 3-4", "1 in 1-4"),
                Stream.of(
                                new CallSite(Function.named("A::go", SourceLine.UNKNOWN), new SourceLine("a.cc", 4)),
                                new CallSite(Function.named("A::go", SourceLine.UNKNOWN), SourceLine.UNKNOWN),
                                new CallSite(
                                        Function.named("!$omp for @a.cc:3", new SourceLine("a.cc", 3, 4)),
                                        new SourceLine("a.cc", 3)),
                                new CallSite(Function.named("step_", SourceLine.UNKNOWN), SourceLine.UNKNOWN))
                        .flatMap(site -> finder.find(site).stream())
                        .map(found -> found.line() + " in " + found.firstLine() + "-" + found.lastLine())
                        .toList());
    }

    @Test
    void aFunctionIsFoundFromItsBraceOrByItsNameAlone() throws IOException {
        sandbox.write("halo.cc", "void swap(int);\n// swap(x)\nvoid Grid::swap(int n,\n    int m)\n{\n  swap(1);\n}\n");
        sandbox.write("mg.f", "      call give3(a)\n      subroutine GIVE3(a)\n      end subroutine give3\n");
        assertEquals(
                List.of("halo.cc:3swap"),
                find("void Grid::swap(int, int)", new SourceLine("halo.cc", 5), SourceLine.UNKNOWN));
        assertEquals(List.of("halo.cc:3swap"), find("swap", SourceLine.UNKNOWN, SourceLine.UNKNOWN));
        assertEquals(List.of(), find("Worker::swap", SourceLine.UNKNOWN, SourceLine.UNKNOWN));
        assertEquals(List.of("mg.f:2GIVE3"), find("give3_", SourceLine.UNKNOWN, SourceLine.UNKNOWN));
    }
}
