package dev.drover.routing.verify;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.model.json.Json;
import dev.drover.routing.HttpCall;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * This record holds a test case as it is written in its file. The field names of this record and of its nested
 * records are keys of the case format, which {@code docs/reference/cases.md} describes. A text that the case leaves out
 * is an empty string.
 */
record RouteCase(
        String name,
        @Nullable Instant now,
        @Nullable Map<String, String> settings,
        @Nullable Map<String, Object> resource,
        @Nullable GivenState observed,
        @Nullable Message message,
        @Nullable Request request,
        @Nullable Map<String, Object> callback,
        List<Reply> replies,
        @Nullable Expected expect,
        List<Step> steps) {

    /**
     * This record holds one step of a case: a change, and what is expected of the reconciles that follow the change.
     *
     * @param after the time that has passed since the previous step
     * @param reconcile the KIND/NAME of the object that this step is about; empty for the case's own resource
     * @param patch a JSON merge patch for that object
     * @param approve whether to set the annotation that the object's Ready message asks for
     */
    record Step(
            String after,
            String reconcile,
            @Nullable Map<String, Object> patch,
            boolean delete,
            boolean approve,
            @Nullable GivenState observed,
            @Nullable Message message,
            @Nullable Request request,
            @Nullable Map<String, Object> callback,
            List<Reply> replies,
            @Nullable Expected expect) {

        GivenState changes() {
            return requireNonNullElse(observed, GivenState.NOTHING);
        }
    }

    /**
     * This record holds a message that arrives at a route's consumer.
     *
     * @param failsWith part of the error that the route must end with, or empty if the route must succeed. In
     *     production, a failure leaves the message with its sender.
     */
    record Message(
            String route,
            @Nullable Map<String, Object> headers,
            @Nullable Object body,
            String failsWith) {}

    /** This record holds a call of the REST API. */
    record Request(
            String method,
            String path,
            @Nullable Map<String, Object> headers,
            @Nullable Object body) {}

    /**
     * This record holds the scripted reply of each endpoint whose URI starts with the value of the field {@code to}.
     */
    record Reply(
            String to,
            String method,
            String path,
            int status,
            @Nullable Object body,
            String error) {
        /** Returns whether this is the reply to a call. A field that the case leaves out matches any call. */
        boolean answers(String uri, Optional<HttpCall> request) {
            return (uri.startsWith(to)
                            || request.filter(call -> call.url().startsWith(to)).isPresent())
                    && (method.isEmpty()
                            || request.filter(call -> call.method().equalsIgnoreCase(method))
                                    .isPresent())
                    && (path.isEmpty()
                            || request.filter(call -> call.path().equals(path)).isPresent());
        }
    }

    /** This record declares the fields of {@code expect}. {@link Expectations} reads their values from the YAML. */
    record Expected(
            List<Object> effects,
            List<Object> reads,
            String reason,
            String message,
            @Nullable Map<String, Object> status,
            List<Map<String, Object>> objects,
            List<Map<String, Object>> remoteObjects,
            @Nullable Map<String, Object> values,
            @Nullable Map<String, Object> stack,
            List<Map<String, Object>> missingObjects,
            List<Map<String, Object>> missingRemoteObjects,
            @Nullable Map<String, Object> job,
            List<String> events,
            @Nullable Map<String, Integer> eventCounts,
            @Nullable Map<String, Object> conditions,
            boolean deleted,
            @Nullable ExpectedResponse reply) {}

    /** This record holds the expected response to a request or a callback. */
    record ExpectedResponse(int status, @Nullable Object body) {}

    /**
     * Returns the fields at the top of the case as a step. Those fields describe the {@link SimulatedWorld} before any
     * further steps.
     */
    Step initialStep() {
        return new Step(
                /* after= */ "",
                /* reconcile= */ "",
                /* patch= */ null,
                /* delete= */ false,
                /* approve= */ false,
                observed,
                message,
                request,
                callback,
                replies,
                expect);
    }

    /** Returns a body as it would be sent: text stays as it is, and any other value becomes JSON. */
    static String text(@Nullable Object body) {
        return body == null ? "" : body instanceof String text ? text : Json.text(body);
    }
}
