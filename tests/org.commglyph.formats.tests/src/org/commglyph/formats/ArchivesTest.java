package org.commglyph.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.commglyph.formats.io.Archives;
import org.commglyph.formats.io.Input;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Trace;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchivesTest extends InSandbox {
    @ParameterizedTest
    @CsvSource({"größe_計算, false", "größe_計算, true"})
    void aMemberKeepsItsName(String name, boolean statesEncoding) throws IOException {
        try (TarArchiveOutputStream tar =
                        new TarArchiveOutputStream(Files.newOutputStream(sandbox.path("tar")), "UTF-8");
                ZipArchiveOutputStream zip = new ZipArchiveOutputStream(Files.newOutputStream(sandbox.path("zip")))) {
            tar.setAddPaxHeadersForNonAsciiNames(statesEncoding);
            tar.putArchiveEntry(new TarArchiveEntry(name));
            tar.closeArchiveEntry();
            zip.setEncoding("UTF-8");
            zip.setUseLanguageEncodingFlag(statesEncoding);
            zip.putArchiveEntry(new ZipArchiveEntry(name));
            zip.closeArchiveEntry();
        }
        List<String> names = new ArrayList<>();
        for (Path archive : List.of(sandbox.path("tar"), sandbox.path("zip"))) {
            try (Input input = new Input(archive)) {
                Archives.walk(input, (member, content) -> names.add(member.getName()));
            }
        }
        assertEquals(List.of(name, name), names);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "xz", "bzip2"})
    void aCompressedTraceIsReadWholeOrUpToItsCut(String compression) throws IOException {
        byte[] text;
        try (Input input = new Input(Inputs.ROOT.resolve("examples/patterns-1280.paje.gz"))) {
            text = input.stream().readAllBytes();
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new CompressorStreamFactory().createCompressorOutputStream(compression, packed)) {
            out.write(text);
        }
        Trace whole = sandbox.open(sandbox.write("whole/trace", packed.toByteArray()));
        Trace cut =
                sandbox.open(sandbox.write("cut/trace", Arrays.copyOf(packed.toByteArray(), packed.size() * 9 / 10)));

        assertEquals(
                List.of(12_310, 0L),
                List.of(whole.messages().count(), whole.summary().count(Damage.Kind.CUT_SHORT)));
        assertEquals(1, cut.summary().count(Damage.Kind.CUT_SHORT));
    }
}
