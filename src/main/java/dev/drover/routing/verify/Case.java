package dev.drover.routing.verify;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.cloudformation.model.ChangeSet;
import dev.drover.component.model.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A test case, as its file has it. {@code docs/verifying.md} describes the fields. */
record Case(
        String name,
        @Nullable Instant now,
        @Nullable Map<String, String> settings,
        @Nullable Map<String, Object> resource,
        @Nullable Observed observed,
        @Nullable Message message,
        @Nullable Request request,
        @Nullable Map<String, Object> callback,
        List<Reply> replies,
        @Nullable Expected expect) {

    record Observed(
            List<Map<String, Object>> objects,
            List<Map<String, Object>> remoteObjects,
            List<Release> releases,
            @Nullable Stack stack,
            @Nullable ChangeSet changeSet,
            List<Member> members) {
        static final Observed NOTHING = new Observed(List.of(), List.of(), List.of(), null, null, List.of());
    }

    record Release(
            String name,
            String namespace,
            String chart,
            String version,
            @Nullable Map<String, Object> values,
            String status,
            boolean foreign) {}

    record Stack(String status, String failure, @Nullable Map<String, String> outputs, boolean foreign) {}

    record Member(String name, String version, boolean leader, boolean learner, boolean down) {}

    record Message(
            String route,
            @Nullable Map<String, Object> headers,
            @Nullable Object body) {}

    record Request(
            String method,
            String path,
            @Nullable Map<String, Object> headers,
            @Nullable Object body) {}

    record Reply(String to, int status, @Nullable Object body, String error) {}

    record Expected(
            List<Object> effects,
            String reason,
            String message,
            @Nullable Map<String, Object> status,
            List<Map<String, Object>> objects,
            List<String> events,
            @Nullable Answer reply) {}

    record Answer(int status, @Nullable Object body) {}

    Observed seen() {
        return requireNonNullElse(observed, Observed.NOTHING);
    }

    /** A body as it would be sent: text as it is, and anything else as JSON. */
    static String text(@Nullable Object body) {
        return body == null ? "" : body instanceof String text ? text : Json.text(body);
    }
}
