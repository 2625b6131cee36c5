package dev.drover.component.cloudformation;

import dev.drover.component.cloudformation.model.StackOrder;
import dev.drover.component.cloudformation.model.TemplateUpload;
import dev.drover.component.run.Call;
import dev.drover.component.run.Guard;
import dev.drover.component.run.GuardedProducer;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.NoSuchBucketException;

/** Carries out the operations of {@code aws2-cloudformation:}. */
final class CloudFormationProducer extends GuardedProducer {
    private final CloudFormationEndpoint endpoint;
    private final Supplier<AwsClients> clients;

    CloudFormationProducer(CloudFormationEndpoint endpoint, Guard guard, Supplier<AwsClients> clients) {
        super(endpoint, guard);
        this.endpoint = endpoint;
        this.clients = clients;
    }

    @Override
    protected Optional<Action> prepare(Exchange exchange) {
        String subject = Stream.of("stack", "order", "upload")
                .flatMap(option -> endpoint.option(option, exchange, Object.class).stream())
                .map(Object::toString)
                .findFirst()
                .orElse("");
        Call call = endpoint.call(subject)
                .changing(() -> endpoint.option("order", exchange, StackOrder.class)
                        .map(StackOrder::summary)
                        .orElse(""));
        return Optional.of(new Action(call, () -> perform(exchange, subject)));
    }

    private void perform(Exchange exchange, String stack) {
        StackApi stacks = clients.get().stacks;
        UnaryOperator<String> text = option -> endpoint.required(option, exchange, String.class);
        Supplier<StackOrder> order = () -> endpoint.required("order", exchange, StackOrder.class);
        Supplier<TemplateUpload> upload = () -> endpoint.required("upload", exchange, TemplateUpload.class);
        switch (endpoint.operation()) {
            case DESCRIBE_STACK -> endpoint.deliver(exchange, stacks.describe(stack));
            case DESCRIBE_FAILURE -> endpoint.deliver(exchange, stacks.failure(stack));
            case DESCRIBE_CHANGE_SET ->
                endpoint.deliver(
                        exchange,
                        stacks.describeChangeSet(stack, text.apply("changeSet")).orElse(null));
            case CONNECT ->
                endpoint.deliver(
                        exchange,
                        clients.get()
                                .channel
                                .topics()
                                .get(endpoint.option("kind", exchange, String.class)
                                        .orElse("")));
            case CREATE_STACK ->
                endpoint.deliver(
                        exchange,
                        stacks.create(order.get(), text.apply("topic")).orElse(null));
            case CREATE_CHANGE_SET -> stacks.createChangeSet(order.get(), text.apply("topic"));
            case EXECUTE_CHANGE_SET -> stacks.executeChangeSet(stack, text.apply("changeSet"));
            case DELETE_CHANGE_SET -> stacks.deleteChangeSet(stack, text.apply("changeSet"));
            case DELETE_STACK -> stacks.delete(stack);
            case CONTINUE_UPDATE_ROLLBACK -> stacks.continueUpdateRollback(stack);
            case ROLLBACK_STACK -> stacks.rollBack(stack);
            case PUT_TEMPLATE -> put(upload.get(), text.apply("text"));
            case DELETE_TEMPLATE -> delete(upload.get());
        }
    }

    private void put(TemplateUpload upload, String text) {
        Aws.during(
                "upload " + upload,
                () -> clients.get()
                        .s3
                        .putObject(
                                request -> request.bucket(upload.bucket()).key(upload.key()),
                                RequestBody.fromString(text)));
    }

    private void delete(TemplateUpload upload) {
        Aws.during("delete " + upload, () -> {
            try {
                return Optional.of(clients.get()
                        .s3
                        .deleteObject(request -> request.bucket(upload.bucket()).key(upload.key())));
            } catch (NoSuchBucketException gone) {
                return Optional.empty();
            }
        });
    }
}
