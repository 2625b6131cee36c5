package dev.drover.component.cloudformation;

import dev.drover.component.run.Guard;
import dev.drover.component.run.Operation;
import java.util.Map;
import org.apache.camel.Endpoint;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultComponent;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.sqs.SqsClient;

/** {@code aws2-cloudformation:OPERATION}: stacks, change sets, and the topics and templates that they need. */
public final class CloudFormationComponent extends DefaultComponent {
    static final String SCHEME = "aws2-cloudformation";

    private final Guard guard;
    private final StackApi stacks;
    private final NotificationChannel channel;
    private final S3Client s3;

    /** Makes no request, so a start never waits for AWS. */
    public CloudFormationComponent(AwsSettings settings, SqsClient sqs, Guard guard) {
        this.guard = guard;
        this.stacks = new StackApi(settings);
        this.channel = new NotificationChannel(settings, sqs);
        this.s3 = Aws.client(S3Client.builder(), settings.region());
    }

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) throws Exception {
        Endpoint endpoint = new CloudFormationEndpoint(
                uri, this, Operation.named(SCHEME, remaining, CloudFormationOperation.values(), parameters));
        setProperties(endpoint, parameters);
        return endpoint;
    }

    Producer producer(CloudFormationEndpoint endpoint) {
        return new CloudFormationProducer(endpoint, guard, stacks, channel, s3);
    }

    @Override
    protected void doShutdown() throws Exception {
        stacks.close();
        channel.close();
        s3.close();
        super.doShutdown();
    }
}
