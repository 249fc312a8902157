package org.commglyph.trace;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.commglyph.testing.Inputs;
import org.commglyph.trace.names.Itanium;
import org.commglyph.trace.names.Signatures;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceNamesTest {
    /** Each is "SYMBOL" or "SYMBOL@FILE". */
    private static List<String> namesOf(String... symbols) {
        Definitions definitions = new Definitions();
        for (String symbol : symbols) {
            String[] parts = symbol.split("@");
            definitions.define(
                    Function.named(parts[0], parts.length > 1 ? new SourceLine(parts[1], 1) : SourceLine.UNKNOWN));
        }
        return SourceNames.of(definitions).stream().skip(1).map(Function::name).toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            __deck_MOD_read_deck                         | read_deck
            __deck_NMOD_read_deck                        | read_deck
            deck_mp_read_deck_                           | read_deck
            deck_mp_read_deck_IP_skip_                   | skip
            read_deck$deck_                              | read_deck
            _QMdeckPread_deck _QPsolve _QMaFbPinner      | read_deck solve inner
            deck.read_deck_@deck.f90                     | read_deck
            solve_em_ solve_nmm__ MAIN__ main            | solve_em solve_nmm MAIN main
            SOLVE_EM@s.f MODULE_IO::WRF_OPEN@io.F90      | solve_em wrf_open
            SOLVER@s.f solve_@s.f GRID::RUN@grid.cc      | SOLVER solve GRID::RUN
            module_mp_wsm3_mp_wsm3_@module_mp_wsm3.F     | wsm3
            module_mp_wsm3_mp_wsm3_                      | module_mp_wsm3_mp_wsm3
            __a_MOD_b init_mp_tables_                    | b init_mp_tables
            next_@a.c get_mp_size_@a.c get_mp_rank _end_ | next_ get_mp_size_ get_mp_rank _end_
            __a_MOD_init __b_MOD_init init               | a::init b::init init
            solve solve_                                 | solve solve_
            idle_ computing_ __par_MOD_mpi_barrier       | idle_ computing_ par::mpi_barrier
            f.constprop.0 f.isra.1 f g_.part.2           | f f f g
            f f.part.2 f.cold                            | f f.part.2 f.cold
            __m_MOD_add._omp_fn.0 sum_._omp_fn.3 sum_    | add._omp_fn.0 sum._omp_fn.3 sum
            inner.1@a.f90 twin.0@a.f90 twin.1@b.f90      | inner twin.0 twin.1
            job.17 v1.2 mpi_send_                        | job.17 v1.2 MPI_Send
            _ZN6miniFE3dotINS_6VectorIdiiEEEEdRKT_.isra.0 | miniFE::dot
            _ZN12_GLOBAL__N_14GridD2Ev _ZL4packPd        | Grid::~Grid pack
            _ZZ4mainENKUliE0_clEi._omp_fn.1              | main::{lambda#2}::operator()._omp_fn.1
            _Z1fi _Z1fd                                  | f [_Z1fi] f [_Z1fd]
            _ZN3cut _ZTV4Grid                            | _ZN3cut _ZTV4Grid
            """)
    void functionsHaveTheShortestNamesThatKeepThemApart(String symbols, String names) {
        assertEquals(names, String.join(" ", namesOf(symbols.split(" "))));
    }

    @Test
    void theLinesOfItsCallsShowThatAFunctionIsC() {
        Definitions definitions = new Definitions();
        int caller = definitions.define(Function.of("exchange_", Role.USER));
        definitions.definePath(
                definitions.definePath(Definitions.NONE, caller, Definitions.NONE),
                definitions.define(Function.named("MPI_Send", SourceLine.UNKNOWN)),
                definitions.define(new SourceLine("src/halo.c", 7)));
        assertEquals("exchange_", SourceNames.of(definitions).get(caller).name());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int main(int, char**)                                       | main
            void miniFE::exchange<M<double, int>, V>(M<double, int>&, V&) | miniFE::exchange
            std::pair<int, int> const& (anonymous namespace)::A<3>::at(int) const | A::at
            bool operator< <int>(A<int>, A<int>)                        | operator<
            f(int) [clone .isra.0]                                      | f
            !$omp parallel @a.c:9                                       | !$omp parallel @a.c:9
            division (qsort.c)                                          | division (qsort.c)
            cut<double, in                                              | cut<double, in
            """)
    void aSiteHasAShortLabel(String name, String label) {
        assertEquals(label, new CallSite(Function.of(name, Role.USER), SourceLine.UNKNOWN).toString());
    }

    @Test
    void theFunctionsOfLibstdcxxHaveTheNamesThatBinutilsGivesThem() throws IOException {
        Path library =
                Path.of(Inputs.tool("cc", "-print-file-name=libstdc++.so.6").strip());
        Inputs.skipUnless(Files.exists(library), "libstdc++ is absent");
        List<String> symbols = functionsOf(library, "--no-demangle");
        List<String> spelt = functionsOf(library, "--demangle");
        Random random = new Random(1);
        int read = 0;
        for (int at = 0; at < symbols.size(); at++) {
            String symbol = symbols.get(at);
            Optional<String> name = Itanium.nameOf(symbol);
            // nm abbreviates the standard strings and streams.
            if (name.isPresent() && !symbol.matches("_ZNK?S[siod].*")) {
                assertEquals(Signatures.shorten(spelt.get(at)), name.get(), symbol);
                read++;
            }
            String cut = symbol.substring(0, 1 + random.nextInt(symbol.length()));
            assertTrue(namesOf(cut).stream().noneMatch(String::isEmpty), cut);
        }
        assertTrue(read > symbols.size() * 0.7, read + " of " + symbols.size());
    }

    private static List<String> functionsOf(Path library, String option) throws IOException {
        return Stream.of(Inputs.tool("nm", "-Dp", option, library.toString()).split("\n"))
                .filter(line -> line.matches("\\w+ [TW] .*"))
                .map(line -> line.replaceAll("^\\w+ . |@.*", ""))
                .toList();
    }
}
