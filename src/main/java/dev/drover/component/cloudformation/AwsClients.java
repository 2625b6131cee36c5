package dev.drover.component.cloudformation;

import software.amazon.awssdk.services.s3.S3Client;

/** The clients behind {@code aws2-cloudformation:}. Making them sends no request, so a start never waits for AWS. */
public final class AwsClients implements AutoCloseable {

    final StackApi stacks;
    final NotificationChannel channel;
    final S3Client s3;

    public AwsClients(AwsSettings settings) {
        this.stacks = new StackApi(settings);
        this.channel = new NotificationChannel(settings);
        this.s3 = Aws.client(S3Client.builder(), settings.region());
    }

    @Override
    public void close() {
        stacks.close();
        channel.close();
        s3.close();
    }
}
