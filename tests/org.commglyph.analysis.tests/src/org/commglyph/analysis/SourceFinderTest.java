package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.List;
import org.commglyph.analysis.source.SourceFinder;
import org.commglyph.testing.InSandbox;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Function;
import org.commglyph.trace.Progress;
import org.commglyph.trace.SourceLine;
import org.junit.jupiter.api.Test;

class SourceFinderTest extends InSandbox {
    private List<String> find(String function, SourceLine definition, SourceLine call) {
        SourceFinder finder = new SourceFinder(List.of(new SourceFinder.Root(sandbox.path(""), 5)), Progress.NONE);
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
    void aFunctionIsFoundFromItsBraceOrByItsNameAlone() throws IOException {
        sandbox.write("halo.cc", "void swap(int);\n// swap(x)\nvoid Grid::swap(int n,\n    int m)\n{\n  swap(1);\n}\n");
        sandbox.write("mg.f", "      call give3(a)\n      subroutine GIVE3(a)\n      end subroutine give3\n");
        assertEquals(
                List.of("halo.cc:3swap"),
                find("void Grid::swap(int, int)", new SourceLine("halo.cc", 5), SourceLine.UNKNOWN));
        assertEquals(List.of("halo.cc:3swap"), find("swap", SourceLine.UNKNOWN, SourceLine.UNKNOWN));
        assertEquals(List.of("mg.f:2GIVE3"), find("give3_", SourceLine.UNKNOWN, SourceLine.UNKNOWN));
    }
}
