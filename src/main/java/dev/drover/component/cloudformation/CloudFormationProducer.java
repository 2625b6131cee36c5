package dev.drover.component.cloudformation;

import static dev.drover.component.cloudformation.CloudFormationOperation.CHANGE_SET;
import static dev.drover.component.cloudformation.CloudFormationOperation.KEEP_RETAINED;
import static dev.drover.component.cloudformation.CloudFormationOperation.KIND;
import static dev.drover.component.cloudformation.CloudFormationOperation.LABELS;
import static dev.drover.component.cloudformation.CloudFormationOperation.REQUEST;
import static dev.drover.component.cloudformation.CloudFormationOperation.STACK;
import static dev.drover.component.cloudformation.CloudFormationOperation.TEXT;
import static dev.drover.component.cloudformation.CloudFormationOperation.TOPIC;
import static dev.drover.component.cloudformation.CloudFormationOperation.UPLOAD;

import dev.drover.component.cloudformation.model.AwsTarget;
import dev.drover.component.cloudformation.model.StackDescription;
import dev.drover.component.cloudformation.model.StackRequest;
import dev.drover.component.cloudformation.model.TemplateUpload;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.result.ChangePreview;
import dev.drover.engine.run.GuardedProducer;
import dev.drover.engine.run.OperationCall;
import dev.drover.engine.run.OperationEndpoint;
import dev.drover.engine.run.OperationGuard;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import software.amazon.awssdk.services.cloudformation.CloudFormationClient;

/** Performs the operations of {@code aws2-cloudformation:}, once {@link OperationGuard} has allowed them. */
final class CloudFormationProducer extends GuardedProducer {
    private final OperationEndpoint<CloudFormationOperation> endpoint;
    private final Supplier<AwsClients> clients;

    CloudFormationProducer(
            OperationEndpoint<CloudFormationOperation> endpoint, OperationGuard guard, Supplier<AwsClients> clients) {
        super(endpoint, guard);
        this.endpoint = endpoint;
        this.clients = clients;
    }

    @Override
    protected Optional<Action> prepare(Exchange exchange) {
        String subject = Stream.of(STACK, REQUEST, UPLOAD)
                .flatMap(option -> endpoint.option(option, exchange).stream())
                .map(Object::toString)
                .findFirst()
                .orElse("");
        OperationCall call = endpoint.describeCall(subject)
                .withDetail(() -> endpoint.option(REQUEST, exchange)
                        .map(StackRequest::summary)
                        .orElse(""));
        return Optional.of(new Action(
                endpoint.operation() == CloudFormationOperation.CREATE_CHANGE_SET
                        ? call.withPreview(preview(exchange))
                        : call,
                () -> perform(exchange, subject)));
    }

    /** The options are read at once, because the preview runs after the reconcile has ended. */
    private Supplier<Optional<ChangePreview>> preview(Exchange exchange) {
        StackRequest request = endpoint.required(REQUEST, exchange);
        Optional<AwsTarget> given = givenTarget(exchange);
        return () -> {
            AwsTarget target = given.orElse(clients.get().ownTarget);
            CloudFormationClient client = clients.get().connection(target).cloudFormation;
            return Optional.of(new ChangeSetPreview(
                            new StackApi(client, target.serviceRoleARN()), new ChangeSetReader(client), request)
                    .run());
        };
    }

    /**
     * The variable is the default, so that a custom route which replaces one of the stack routes stays in the resource's
     * account without having to name it.
     */
    private Optional<AwsTarget> givenTarget(Exchange exchange) {
        return endpoint.option(CloudFormationOperation.ACCOUNT, exchange)
                .or(() -> Optional.ofNullable(exchange.getVariable(AwsTarget.VARIABLE))
                        // A custom kind may have a variable of this name for a purpose of its own.
                        .filter(value ->
                                value instanceof AwsTarget || Json.object(value).containsKey("roleARN"))
                        .map(value ->
                                value instanceof AwsTarget target ? target : Json.convert(value, AwsTarget.class)));
    }

    private void perform(Exchange exchange, String stack) {
        AwsTarget target = givenTarget(exchange).orElse(clients.get().ownTarget);
        AccountConnection connection = clients.get().connection(target);
        StackApi stacks = new StackApi(connection.cloudFormation, target.serviceRoleARN());
        TemplateBucket templates = clients.get().templates;
        Supplier<TemplateUpload> upload = () -> endpoint.required(UPLOAD, exchange);
        boolean mayPostpone =
                endpoint.option(CloudFormationOperation.UNLESS_BUSY, exchange).orElse(false)
                        && clients.get().hasSeveralAccounts();
        switch (endpoint.operation()) {
            case GET_TEMPLATE_COPY ->
                endpoint.setOutput(exchange, templates.get(upload.get()).orElse(null));
            case PUT_TEMPLATE ->
                templates.put(upload.get(), endpoint.required(TEXT, exchange), endpoint.required(LABELS, exchange));
            case DELETE_TEMPLATE -> templates.delete(upload.get());
            default -> {
                if (mayPostpone) {
                    endpoint.setOutput(
                            exchange,
                            connection.traffic.callUnlessBusy(
                                    () -> stacks.describe(stack),
                                    retryAt -> StackDescription.busy(Instant.now(), retryAt)));
                } else {
                    connection.traffic.run(() -> performInAccount(exchange, stack, connection, stacks));
                }
            }
        }
    }

    private void performInAccount(Exchange exchange, String stack, AccountConnection connection, StackApi stacks) {
        CloudFormationClient client = connection.cloudFormation;
        boolean keepRetained = endpoint.option(KEEP_RETAINED, exchange).orElse(false);
        // Without a topic the list is null, since an empty list would remove the topics that the stack has.
        List<String> topics = endpoint.option(TOPIC, exchange).map(List::of).orElse(null);
        Supplier<StackRequest> request = () -> endpoint.required(REQUEST, exchange);
        Supplier<String> changeSet = () -> endpoint.required(CHANGE_SET, exchange);
        switch (endpoint.operation()) {
            case DESCRIBE_STACK -> endpoint.setOutput(exchange, stacks.describe(stack));
            case DESCRIBE_FAILURE -> endpoint.setOutput(exchange, new FailureReader(client).ofStack(stack));
            case GET_TEMPLATE -> endpoint.setOutput(exchange, stacks.template(stack));
            case DESCRIBE_CHANGE_SET ->
                endpoint.setOutput(
                        exchange,
                        new ChangeSetReader(client)
                                .describe(stack, changeSet.get(), /* withValues= */ false)
                                .map(ChangeSetReader.Described::summary)
                                .orElse(null));
            case DETECT_DRIFT -> endpoint.setOutput(exchange, new DriftApi(client).start(stack));
            case DESCRIBE_DRIFT ->
                endpoint.setOutput(
                        exchange,
                        new DriftApi(client)
                                .describe(stack, endpoint.required(CloudFormationOperation.DETECTION, exchange)));
            case DESCRIBE_SUBSCRIPTION ->
                endpoint.setOutput(
                        exchange,
                        connection.channel.subscription(
                                endpoint.required(CloudFormationOperation.SUBSCRIPTION, exchange)));
            case CONNECT ->
                endpoint.setOutput(
                        exchange,
                        connection
                                .channel
                                .topics()
                                .get(endpoint.option(KIND, exchange).orElse("")));
            case CREATE_STACK ->
                endpoint.setOutput(
                        exchange,
                        stacks.create(request.get(), topics, keepRetained).orElse(null));
            case CREATE_CHANGE_SET -> stacks.createChangeSet(request.get(), topics);
            case EXECUTE_CHANGE_SET -> stacks.executeChangeSet(stack, changeSet.get(), keepRetained);
            case DELETE_CHANGE_SET -> stacks.deleteChangeSet(stack, changeSet.get());
            case DELETE_STACK -> stacks.delete(stack);
            case CONTINUE_UPDATE_ROLLBACK -> stacks.continueUpdateRollback(stack);
            case ROLLBACK_STACK -> stacks.rollBack(stack);
            case GET_TEMPLATE_COPY, PUT_TEMPLATE, DELETE_TEMPLATE ->
                throw new IllegalStateException(endpoint + " has no account");
        }
    }
}
