package org.commglyph.trace.store;

import com.google.gson.ToNumberPolicy;
import com.google.gson.stream.JsonReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.trace.text.Json;
import org.eclipse.jdt.annotation.NonNullByDefault;

/**
 * Values as JSON, under the names of the {@link Schema}. An optional value is a list of none or one, and a record of a
 * sealed type is under the name of its own.
 */
@NonNullByDefault({})
public final class Codec {
    /** @param components of a record, those that are not {@link Derived} */
    private record Layout(List<String> names, List<RecordComponent> components) {}

    /** The type of a record's last component, if that is worked out from the others and is not stored. */
    public interface Derived {}

    private static final Map<Class<?>, Layout> LAYOUTS = new ConcurrentHashMap<>();

    private Codec() {}

    private static Layout layoutOf(Class<?> kind) {
        return LAYOUTS.computeIfAbsent(kind, any -> {
            if (kind.isEnum()) {
                return new Layout(
                        Schema.namesIn(
                                kind,
                                Stream.of((Enum<?>[]) kind.getEnumConstants())
                                        .map(Enum::name)
                                        .toList()),
                        List.of());
            }
            List<RecordComponent> stored = Stream.of(kind.getRecordComponents())
                    .filter(each -> !Derived.class.isAssignableFrom(each.getType()))
                    .toList();
            stored.forEach(each -> each.getAccessor().setAccessible(true));
            return new Layout(
                    Schema.namesIn(
                            kind, stored.stream().map(RecordComponent::getName).toList()),
                    stored);
        });
    }

    private static Type contentOf(Type type) {
        return type instanceof ParameterizedType generic ? generic.getActualTypeArguments()[0] : Object.class;
    }

    public static byte[] encode(Object value) {
        return toJson(value, Object.class).toBytes();
    }

    private static Json toJson(Object value, Type type) {
        if (value instanceof Optional<?> optional) {
            return toJson(optional.stream().toList(), type);
        } else if (value instanceof List<?> list) {
            return Json.array(list, each -> toJson(each, contentOf(type)));
        } else if (value.getClass().isArray()) {
            return Json.array(Array.getLength(value), at -> Array.get(value, at));
        } else if (value instanceof Enum<?> constant) {
            return Json.of(layoutOf(constant.getDeclaringClass()).names.get(constant.ordinal()));
        } else if (!(value instanceof Record)) {
            return Json.of(value);
        }
        Layout layout = layoutOf(value.getClass());
        Json.Fields fields = Json.object();
        for (int at = 0; at < layout.names.size(); at++) {
            RecordComponent component = layout.components.get(at);
            try {
                fields.add(
                        layout.names.get(at),
                        toJson(component.getAccessor().invoke(value), component.getGenericType()));
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }
        return type instanceof Class<?> kind && kind.isSealed()
                ? Json.object().add(Schema.nameOf(value.getClass()), fields)
                : fields;
    }

    public static <T> T decode(byte[] bytes, Class<T> kind) {
        try {
            return kind.cast(read(
                    new JsonReader(new InputStreamReader(new ByteArrayInputStream(bytes), StandardCharsets.UTF_8)),
                    kind));
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException("a " + kind.getSimpleName() + " cannot be read", e);
        }
    }

    private static Object read(JsonReader in, Type type) throws IOException, ReflectiveOperationException {
        Class<?> kind = (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
        return switch (in.peek()) {
            case BEGIN_ARRAY -> readArray(in, kind, kind.isArray() ? kind.componentType() : contentOf(type));
            case BEGIN_OBJECT -> kind.isSealed() ? readSealed(in, kind) : readRecord(in, kind);
            case STRING ->
                kind.isEnum()
                        ? kind.getEnumConstants()[layoutOf(kind).names.indexOf(in.nextString())]
                        : in.nextString();
            case BOOLEAN -> in.nextBoolean();
            default ->
                kind == int.class || kind == Integer.class
                        ? (Object) in.nextInt()
                        : ToNumberPolicy.LONG_OR_DOUBLE.readNumber(in);
        };
    }

    private static Object readArray(JsonReader in, Class<?> kind, Type content)
            throws IOException, ReflectiveOperationException {
        List<Object> items = new ArrayList<>();
        for (in.beginArray(); in.hasNext(); ) {
            items.add(read(in, content));
        }
        in.endArray();
        if (!kind.isArray()) {
            return kind == Optional.class ? items.stream().findFirst() : List.copyOf(items);
        }
        Object array = Array.newInstance(kind.componentType(), items.size());
        IntStream.range(0, items.size()).forEach(at -> Array.set(array, at, items.get(at)));
        return array;
    }

    private static Stream<Class<?>> recordsOf(Class<?> kind) {
        return kind.isSealed() ? Stream.of(kind.getPermittedSubclasses()).flatMap(Codec::recordsOf) : Stream.of(kind);
    }

    private static Object readSealed(JsonReader in, Class<?> kind) throws IOException, ReflectiveOperationException {
        in.beginObject();
        String name = in.nextName();
        Object value = read(
                in,
                recordsOf(kind)
                        .filter(each -> Schema.nameOf(each).equals(name))
                        .findFirst()
                        .orElseThrow());
        in.endObject();
        return value;
    }

    private static Object readRecord(JsonReader in, Class<?> kind) throws IOException, ReflectiveOperationException {
        Layout layout = layoutOf(kind);
        Object[] values = new Object[layout.names.size()];
        for (in.beginObject(); in.hasNext(); ) {
            int at = layout.names.indexOf(in.nextName());
            values[at] = read(in, layout.components.get(at).getGenericType());
        }
        in.endObject();
        Constructor<?> maker = kind.getDeclaredConstructor(
                layout.components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
        maker.setAccessible(true);
        return maker.newInstance(values);
    }
}
