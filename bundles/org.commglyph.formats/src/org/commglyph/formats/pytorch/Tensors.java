package org.commglyph.formats.pytorch;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.commglyph.trace.Messages;

/** The sizes of tensors. */
final class Tensors {
    /** By the names of dumps and records, and by those of C++, which annotations have. */
    private static final Map<String, Integer> BYTES = new HashMap<>();

    static {
        Map.of(
                        16,
                        "ComplexDouble,c10::complex<double>",
                        8,
                        "Double,Long,UInt64,ComplexFloat,double,long int,long,long long,c10::complex<float>",
                        4,
                        "Float,Int,UInt32,float,int",
                        2,
                        "Half,BFloat16,Short,UInt16,c10::Half,c10::BFloat16,short int,short",
                        1,
                        "Byte,Char,Bool,unsigned char,signed char,bool")
                .forEach((bytes, names) -> Stream.of(names.split(",")).forEach(name -> BYTES.put(name, bytes)));
    }

    private Tensors() {}

    /** {@link Messages#UNKNOWN_SIZE} for an unknown type or count. */
    static long bytesOf(long elements, Tree type) {
        int each = BYTES.getOrDefault(type.text(), type.text().contains("Float8_") ? 1 : 0);
        return elements < 0 || each == 0 || elements > Long.MAX_VALUE >> Byte.SIZE
                ? Messages.UNKNOWN_SIZE
                : elements * each;
    }

    /** Of some tensors together, by the dimensions and the type of each. */
    static long bytesOf(Tree shapes, Tree types) {
        long sum = Messages.UNKNOWN_SIZE;
        for (int at = 0; at < shapes.items().size(); at++) {
            double elements = 1;
            for (Tree length : shapes.get(at).items()) {
                elements *= length.number(-1);
            }
            sum = Messages.addSizes(sum, bytesOf((long) elements, types.get(at)));
        }
        return sum;
    }
}
