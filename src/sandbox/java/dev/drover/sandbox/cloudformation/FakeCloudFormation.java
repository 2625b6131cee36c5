package dev.drover.sandbox.cloudformation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.drover.component.cloudformation.model.StackId;
import dev.drover.component.model.DroverException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Serves a fake CloudFormation API on the loopback interface. Tests and the demo use its methods to inspect stacks and
 * to inject faults.
 */
public final class FakeCloudFormation implements AutoCloseable {
    public static final String REGION = "us-west-2";
    public static final String ACCOUNT = "123456789012";

    private static final Duration STEP_INTERVAL = Duration.ofMillis(100);

    private final CloudFormationActions actions = new CloudFormationActions(this);
    private final Map<String, Deque<String>> faults = new HashMap<>();
    private final Set<String> paused = new HashSet<>();
    private final List<String> calls = new ArrayList<>();
    private final ScheduledExecutorService scheduler = Executors.newSingleThreadScheduledExecutor();
    private final ExecutorService publisher = Executors.newSingleThreadExecutor();
    private final ExecutorService handlers = Executors.newCachedThreadPool();
    private final BiConsumer<String, String> sns;
    private final UnaryOperator<String> s3;
    private final HttpServer server;
    private Function<String, List<String>> delivery = List::of;
    private Consumer<Reply> replyListener = reply -> {};
    private Set<String> hangingAccounts = Set.of();
    private String errorCode = "";
    private int requestsToThrottle;
    private String dropReplyTo = "";

    /**
     * Starts the server on a free port.
     *
     * @param sns publishes a message to a topic
     * @param s3 reads a template by its URL
     */
    public FakeCloudFormation(BiConsumer<String, String> sns, UnaryOperator<String> s3) throws IOException {
        this.sns = sns;
        this.s3 = s3;
        this.server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::handle);
        server.setExecutor(handlers);
        server.start();
        var unused =
                scheduler.scheduleWithFixedDelay(this::advance, 0, STEP_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    }

    public int port() {
        return server.getAddress().getPort();
    }

    /** Returns every request so far, each as "Action stack-name". */
    public synchronized List<String> calls() {
        return List.copyOf(calls);
    }

    /** This record is a snapshot of a stack, which may have been deleted. */
    public record Stack(
            String id,
            String name,
            String status,
            Map<String, String> parameters,
            Map<String, String> tags,
            Map<String, Map<String, Object>> resources) {}

    /** Returns all stacks, including the deleted stacks. */
    public synchronized List<Stack> stacks() {
        return actions.byId.values().stream()
                .map(stack -> new Stack(
                        stack.id,
                        stack.name,
                        stack.status,
                        Map.copyOf(stack.template.parameters),
                        Map.copyOf(stack.tags),
                        stack.template.resources.entrySet().stream()
                                .collect(Collectors.toMap(
                                        Map.Entry::getKey,
                                        resource -> resource.getValue().properties()))))
                .toList();
    }

    /** Returns the status of the stack with this name, or "" if there is no such stack. */
    public synchronized String status(String stack) {
        return actions.findAnywhere(stack)
                .findFirst()
                .map(found -> found.status)
                .orElse("");
    }

    public synchronized String role(String stack) {
        return requireStack(stack).role;
    }

    public synchronized Map<String, String> parameters(String stack) {
        return Map.copyOf(requireStack(stack).template.parameters);
    }

    public synchronized Map<String, String> tags(String stack) {
        return Map.copyOf(requireStack(stack).tags);
    }

    /** Returns every policy that stacks have set on a queue, in order. A cleared policy appears as "". */
    public synchronized List<String> queuePolicies(String queueUrl) {
        return actions.policies.historyOf(queueUrl);
    }

    /** Returns the properties of a resource of the stack, with the template's functions evaluated. */
    public synchronized Map<String, Object> properties(String stack, String logicalId) {
        return Optional.ofNullable(requireStack(stack).template.resources.get(logicalId))
                .map(ResolvedTemplate.Resource::properties)
                .orElse(Map.of());
    }

    /** Adds a stack in the status CREATE_COMPLETE, as if another tool had created it, and returns its ID. */
    public synchronized String addExistingStack(
            String stack, String template, Map<String, String> parameters, Map<String, String> tags) {
        FakeStack seeded = actions.add(
                AccountRegion.DEFAULT,
                stack,
                new ResolvedTemplate(AccountRegion.DEFAULT, stack, template, parameters),
                tags,
                List.of());
        seeded.live = true;
        actions.named.apply(seeded, /* before= */ null, seeded.template);
        actions.policies.applyCreate(seeded.template);
        seeded.setStatus("CREATE_COMPLETE", "");
        return seeded.id;
    }

    /** Adds an AWS resource that no stack manages, as if another tool had created it. */
    public synchronized void addUnmanagedResource(AccountRegion location, String type, String name) {
        actions.named.addUnmanaged(location, type, name);
    }

    /** Whether there is an AWS resource with this name of its own, in a stack or not. */
    public synchronized boolean hasResource(AccountRegion location, String type, String name) {
        return actions.named.exists(location, type, name);
    }

    /** Changes a property of a stack's resource behind CloudFormation's back, for drift detection to find. */
    public synchronized void changeByHand(String stack, String logicalId, String property, String value) {
        requireStack(stack)
                .changedByHand
                .computeIfAbsent(logicalId, unused -> new TreeMap<>())
                .put(property, value);
    }

    public synchronized void deleteByHand(String stack, String logicalId) {
        requireStack(stack).deletedByHand.add(logicalId);
    }

    /** Makes the requests of these accounts wait for their answers, until the accounts are no longer listed. */
    public synchronized void setHangingAccounts(Set<String> accounts) {
        hangingAccounts = accounts;
        notifyAll();
    }

    /** This record holds the result of a request that has succeeded, as the tree from which its XML is written. */
    public record Reply(AccountRegion location, String action, Map<String, Object> result) {}

    public synchronized void setReplyListener(Consumer<Reply> listener) {
        replyListener = listener;
    }

    public synchronized void failNext(String stack, StackFault fault, String reason) {
        faults.computeIfAbsent(stack + " " + fault, unused -> new ArrayDeque<>())
                .add(reason);
    }

    /** While a stack is paused, its operations stay in progress. */
    public synchronized void setPaused(String stack, boolean pause) {
        paused.remove(stack);
        if (pause) {
            paused.add(stack);
        }
    }

    /** Sets a stack's status directly, to reach a status that only an action outside Drover could cause. */
    public synchronized void forceStatus(String stack, String status) {
        requireStack(stack).setStatus(status, "forced");
    }

    /** Starts deleting a stack, as if someone other than Drover had asked for it. */
    public synchronized void deleteElsewhere(String stack) {
        requireStack(stack).delete();
    }

    /** Sets a function that maps each notification to the messages that are published, to drop or repeat some. */
    public synchronized void setDelivery(Function<String, List<String>> delivery) {
        this.delivery = delivery;
    }

    /**
     * Makes the server answer every request with this error code. With "Silence" it closes the connection without an
     * answer, and with "" it answers normally again.
     */
    public synchronized void setErrorCode(String code) {
        errorCode = code;
    }

    public synchronized void throttleNext(int requests) {
        requestsToThrottle = requests;
    }

    /** Makes the server perform the next request for this action, but close the connection without an answer. */
    public synchronized void dropNextReplyTo(String action) {
        dropReplyTo = action;
    }

    Optional<String> takeFault(String stack, StackFault fault) {
        return Optional.ofNullable(faults.get(stack + " " + fault)).map(Deque::poll);
    }

    boolean paused(String stack) {
        return paused.contains(stack);
    }

    String download(String url) {
        return s3.apply(url);
    }

    void publish(List<String> topics, Map<String, String> event) {
        String text = event.entrySet().stream()
                .map(field -> field.getKey() + "='" + field.getValue() + "'\n")
                .collect(joining());
        for (String message : delivery.apply(text)) {
            topics.forEach(topic -> publisher.execute(() -> publishToTopic(topic, message)));
        }
    }

    private void publishToTopic(String topic, String message) {
        try {
            sns.accept(topic, message);
        } catch (RuntimeException e) {
            if (!publisher.isShutdown()) {
                throw e;
            }
        }
    }

    private synchronized void advance() {
        actions.byId.values().stream().filter(stack -> !paused(stack.name)).forEach(FakeStack::advance);
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            AwsQueryRequest request = AwsQueryRequest.parse(
                    AccountRegion.ofAuthorization(
                            String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"))),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            String action = request.get("Action");
            try {
                Optional<Map<String, Object>> result = perform(request);
                if (result.isPresent()) {
                    send(exchange, 200, Map.of(action + "Response", Map.of(action + "Result", result.get())));
                }
            } catch (CloudFormationApiException e) {
                send(
                        exchange,
                        400,
                        Map.of(
                                "ErrorResponse",
                                Map.of(
                                        "Error",
                                        Map.of(
                                                "Type",
                                                "Sender",
                                                "Code",
                                                e.code,
                                                "Message",
                                                String.valueOf(e.getMessage())))));
            }
        }
    }

    private synchronized Optional<Map<String, Object>> perform(AwsQueryRequest request) {
        try {
            while (hangingAccounts.contains(request.location().account())) {
                wait();
            }
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
        if (errorCode.equals("Silence")) {
            return Optional.empty();
        }
        if (!errorCode.isEmpty()) {
            throw new CloudFormationApiException(errorCode, "The request was refused");
        }
        if (requestsToThrottle > 0) {
            requestsToThrottle--;
            throw new CloudFormationApiException("Throttling", "Rate exceeded");
        }
        calls.add(request.get("Action") + " "
                + StackId.parse(request.get("StackName")).map(StackId::name).orElse(request.get("StackName")));
        Map<String, Object> result = actions.perform(request);
        replyListener.accept(new Reply(request.location(), request.get("Action"), result));
        boolean dropped = request.get("Action").equals(dropReplyTo);
        dropReplyTo = dropped ? "" : dropReplyTo;
        return dropped ? Optional.empty() : Optional.of(result);
    }

    private static void send(HttpExchange exchange, int status, Map<String, Object> document) throws IOException {
        byte[] body = AwsQueryRequest.xml(document).getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "text/xml");
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }

    private FakeStack requireStack(String stack) {
        return actions.findAnywhere(stack)
                .findFirst()
                .orElseThrow(() -> new DroverException("The fake CloudFormation has no stack " + stack));
    }

    @Override
    public void close() {
        server.stop(0);
        handlers.shutdownNow();
        scheduler.shutdownNow();
        publisher.shutdownNow();
    }
}
