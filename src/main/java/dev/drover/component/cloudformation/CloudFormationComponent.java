package dev.drover.component.cloudformation;

import dev.drover.engine.run.Lazy;
import dev.drover.engine.run.Operation;
import dev.drover.engine.run.OperationEndpoint;
import dev.drover.engine.run.OperationGuard;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.camel.Endpoint;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultComponent;

/**
 * This Camel component provides {@code aws2-cloudformation:OPERATION}, which manages stacks, change sets, notification
 * topics and the copies of templates in S3.
 */
public final class CloudFormationComponent extends DefaultComponent {
    public static final String SCHEME = "aws2-cloudformation";

    /** The path of the one endpoint that starts a route, and is no operation. */
    public static final String NOTIFICATIONS = "notifications";

    private final OperationGuard guard;
    private final Lazy<AwsClients> clients;

    /** Creates the component. The clients are created at the first call, so routes can be checked without AWS. */
    public CloudFormationComponent(Supplier<AwsClients> clients, OperationGuard guard) {
        this.guard = guard;
        this.clients = new Lazy<>(clients);
    }

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) {
        if (remaining.equals(NOTIFICATIONS)) {
            return new AccountQueuesEndpoint(uri, this, clients);
        }
        CloudFormationOperation operation =
                Operation.named(SCHEME, remaining, CloudFormationOperation.values(), parameters);
        return new OperationEndpoint<>(uri, this, SCHEME, operation) {
            @Override
            public Producer createProducer() {
                return new CloudFormationProducer(this, guard, clients);
            }
        };
    }

    /** Whether Drover has to create the notification queue, and its first attempt to do so has not ended yet. */
    boolean queuePending() {
        return clients.get().own.channel.pending();
    }

    @Override
    protected void doShutdown() throws Exception {
        clients.ifCreated(AwsClients::close);
        super.doShutdown();
    }
}
