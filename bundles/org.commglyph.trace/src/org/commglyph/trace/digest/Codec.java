package org.commglyph.trace.digest;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonDeserializationContext;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonSerializationContext;
import com.google.gson.JsonSerializer;
import com.google.gson.ToNumberPolicy;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jdt.annotation.NonNullByDefault;

/**
 * Records as JSON. An optional value is a list of none or one, and a record of a sealed type is under its own type's
 * name.
 */
final class Codec {
    static final Gson GSON = new GsonBuilder()
            .disableHtmlEscaping()
            .setObjectToNumberStrategy(ToNumberPolicy.LONG_OR_DOUBLE)
            .registerTypeAdapter(Optional.class, new Optionals())
            .registerTypeAdapterFactory(new SealedTypes())
            .create();

    private Codec() {}

    @NonNullByDefault({})
    private static final class Optionals implements JsonSerializer<Optional<?>>, JsonDeserializer<Optional<?>> {
        private static Type content(Type optional) {
            return ((ParameterizedType) optional).getActualTypeArguments()[0];
        }

        @Override
        public JsonElement serialize(Optional<?> optional, Type type, JsonSerializationContext context) {
            JsonArray list = new JsonArray();
            optional.ifPresent(value -> list.add(context.serialize(value, content(type))));
            return list;
        }

        @Override
        public Optional<?> deserialize(JsonElement list, Type type, JsonDeserializationContext context) {
            return list.getAsJsonArray().isEmpty()
                    ? Optional.empty()
                    : Optional.of(context.deserialize(list.getAsJsonArray().get(0), content(type)));
        }
    }

    @NonNullByDefault({})
    private static final class SealedTypes implements TypeAdapterFactory {
        private static Stream<Class<?>> recordsOf(Class<?> kind) {
            return kind.isSealed()
                    ? Stream.of(kind.getPermittedSubclasses()).flatMap(SealedTypes::recordsOf)
                    : Stream.of(kind);
        }

        @Override
        public <T> TypeAdapter<T> create(Gson gson, TypeToken<T> type) {
            Class<? super T> kind = type.getRawType();
            return !kind.isInterface() || !kind.isSealed()
                    ? null
                    : new TypeAdapter<>() {
                        @Override
                        public void write(com.google.gson.stream.JsonWriter out, T value) throws IOException {
                            Class<?> own = Objects.requireNonNull(value).getClass();
                            gson.toJson(value, own, out.beginObject().name(own.getSimpleName()));
                            out.endObject();
                        }

                        @Override
                        public T read(com.google.gson.stream.JsonReader in) throws IOException {
                            in.beginObject();
                            String name = in.nextName();
                            T value = gson.fromJson(in, (Type) recordsOf(kind)
                                    .filter(each -> each.getSimpleName().equals(name))
                                    .findFirst()
                                    .orElseThrow(() -> new JsonParseException(
                                            "no " + kind.getSimpleName() + " is called " + name)));
                            in.endObject();
                            return value;
                        }
                    };
        }
    }
}
