package org.commglyph.formats.io;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.commglyph.builder.TraceBuilder;

/** Encodings, names and numbers in text formats. */
public final class Texts {
    /** What a parser returns for a field that is no number. */
    public static final long INVALID = Long.MIN_VALUE;

    private static final int MAX_NAME = 4096;
    private static final int MAX_NUMBER = 64;

    private Texts() {}

    /** Without its byte order mark, if it has one. */
    static BOMInputStream unmarked(InputStream in) throws IOException {
        return BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
    }

    /** Converts from UTF-16, as Windows saves text. */
    public static InputStream inUtf8(InputStream in) throws IOException {
        BOMInputStream text = unmarked(in);
        return !text.hasBOM() || text.hasBOM(ByteOrderMark.UTF_8)
                ? text
                : ReaderInputStream.builder()
                        .setReader(new InputStreamReader(text, text.getBOMCharsetName()))
                        .setCharset(StandardCharsets.UTF_8)
                        .get();
    }

    /** The beginning of a file as text, to recognise it by. */
    public static String of(byte[] head) {
        return Uncheck.get(() -> IOUtils.toString(inUtf8(new ByteArrayInputStream(head)), StandardCharsets.UTF_8));
    }

    /** A name in UTF-8. Longer ones than any program has are cut. */
    public static String name(byte[] bytes, int from, int to) {
        return new String(bytes, from, Math.min(to - from, MAX_NAME), StandardCharsets.UTF_8);
    }

    public static String shortened(String name) {
        return name.length() > MAX_NAME ? name.substring(0, MAX_NAME) : name;
    }

    /** A number with a decimal point or comma, or NaN. */
    public static double decimal(String text) {
        try {
            return text.length() > MAX_NUMBER ? Double.NaN : new BigDecimal(text.replace(',', '.')).doubleValue();
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    /** A whole decimal number, or {@link #INVALID}. */
    public static long integer(byte[] bytes, int from, int to) {
        boolean negative = from < to && bytes[from] == '-';
        int first = negative ? from + 1 : from;
        if (first == to || to - first > 19) {
            return INVALID;
        }
        long value = 0;
        for (int at = first; at < to; at++) {
            int digit = bytes[at] - '0';
            if (digit < 0 || digit > 9) {
                return INVALID;
            }
            value = value * 10 + digit;
        }
        return value < 0 ? INVALID : negative ? -value : value;
    }

    /**
     * A decimal number times ten to the power {@code shift}, exactly and rounded to the nearest whole; or {@link
     * #INVALID}, also beyond {@link TraceBuilder#MAX_TIME}. Takes a point or a comma, and an exponent.
     */
    public static long scaled(byte[] bytes, int from, int to, int shift) {
        long value = 0;
        int decimals = -1;
        for (int at = from; at < to; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9 && decimals < shift && at - from + shift - Math.max(0, decimals) < 18) {
                value = value * 10 + digit;
                decimals += decimals < 0 ? 0 : 1;
            } else if (bytes[at] == '.' && decimals < 0 && at > from) {
                decimals = 0;
            } else {
                return scaledSlowly(new String(bytes, from, to - from, StandardCharsets.ISO_8859_1), shift);
            }
        }
        for (int power = Math.max(0, decimals); power < shift; power++) {
            value *= 10;
        }
        return from == to ? INVALID : value;
    }

    public static long integer(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.ISO_8859_1);
        return integer(bytes, 0, bytes.length);
    }

    public static long scaled(String text, int shift) {
        byte[] bytes = text.getBytes(StandardCharsets.ISO_8859_1);
        return scaled(bytes, 0, bytes.length, shift);
    }

    private static long scaledSlowly(String text, int shift) {
        try {
            if (text.length() > MAX_NUMBER) {
                return INVALID;
            }
            BigDecimal value = new BigDecimal(text.replace(',', '.'));
            double rough = Math.abs(value.doubleValue()) * Math.pow(10, shift);
            if (rough > TraceBuilder.MAX_TIME) {
                return INVALID;
            }
            return rough < 0.1
                    ? 0
                    : value.movePointRight(shift)
                            .setScale(0, RoundingMode.HALF_UP)
                            .longValue();
        } catch (NumberFormatException e) {
            return INVALID;
        }
    }
}
