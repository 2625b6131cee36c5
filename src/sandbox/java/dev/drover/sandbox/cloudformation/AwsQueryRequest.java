package dev.drover.sandbox.cloudformation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLDecoder;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** This record holds the form fields of a request in AWS's query protocol. It also writes the XML of a response. */
record AwsQueryRequest(AccountRegion location, Map<String, String> fields) {

    static AwsQueryRequest parse(AccountRegion location, String body) {
        return new AwsQueryRequest(
                location,
                Stream.of(body.split("&"))
                        .map(pair -> pair.split("=", 2))
                        .collect(Collectors.toMap(
                                pair -> URLDecoder.decode(pair[0], UTF_8),
                                pair -> pair.length < 2 ? "" : URLDecoder.decode(pair[1], UTF_8))));
    }

    String get(String name) {
        return fields.getOrDefault(name, "");
    }

    /**
     * Returns the field prefix of each member of a list, such as {@code Tags.member.1}.
     *
     * @param field a suffix that every member has, such as {@code .Key}, or "" for a list of plain values
     */
    List<String> members(String list, String field) {
        return IntStream.iterate(1, i -> fields.containsKey(list + ".member." + i + field), i -> i + 1)
                .mapToObj(i -> list + ".member." + i)
                .toList();
    }

    List<String> values(String list) {
        return members(list, "").stream().map(this::get).toList();
    }

    static String xml(Object node) {
        if (node instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(field -> "<%s>%s</%1$s>".formatted(field.getKey(), xml(field.getValue())))
                    .collect(joining());
        }
        if (node instanceof Collection<?> items) {
            return items.stream()
                    .map(item -> "<member>" + xml(item) + "</member>")
                    .collect(joining());
        }
        return node.toString().replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
