package dev.drover.routing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.component.model.json.Json;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.TypeConverterExists;
import org.apache.camel.spi.TypeConverterRegistry;
import org.apache.camel.support.TypeConverterSupport;
import org.jspecify.annotations.Nullable;

/**
 * Lets Simple read a field of what jq has yielded, as in {@code ${variable.summary[count]}}. Camel's own conversion of
 * a JSON object to a map needs an exchange, which Simple does not give it.
 */
final class JsonNodeConverter extends TypeConverterSupport {
    static void install(TypeConverterRegistry converters) {
        TypeConverterExists before = converters.getTypeConverterExists();
        converters.setTypeConverterExists(TypeConverterExists.Override);
        converters.addTypeConverter(Map.class, JsonNode.class, new JsonNodeConverter());
        converters.setTypeConverterExists(before);
    }

    /** Simple asks for a map first, and takes the value for a list only if it gets null. */
    @Override
    public boolean allowNull() {
        return true;
    }

    @Override
    public <T> @Nullable T convertTo(Class<T> type, @Nullable Exchange exchange, Object value) {
        return Json.plain(value) instanceof Map<?, ?> map ? type.cast(map) : null;
    }
}
