package dev.drover.component.cloudformation;

import dev.drover.component.cloudformation.model.AwsTarget;
import java.util.Optional;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.services.cloudformation.CloudFormationClient;
import software.amazon.awssdk.services.sns.SnsClient;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.auth.StsAssumeRoleCredentialsProvider;

/** Holds the clients for one role in one region. Creating them sends no request. */
final class AccountConnection implements AutoCloseable {
    private static final int MAX_SESSION_NAME = 64;

    final AccountTraffic traffic;
    final CloudFormationClient cloudFormation;
    final NotificationChannel channel;

    private final Optional<StsClient> sts;
    private final Optional<StsAssumeRoleCredentialsProvider> role;

    /**
     * Creates the clients.
     *
     * @param ownTopic the ARN of the user's topic for notifications, or "" for Drover to create topics and a queue
     */
    AccountConnection(AwsTarget target, AwsSettings settings, String ownTopic, AccountTraffic traffic) {
        this.traffic = traffic;
        this.sts = target.accountId().map(account -> AwsClientSupport.client(StsClient.builder(), target.region()));
        String session = "drover-" + settings.prefix();
        this.role = sts.map(client -> StsAssumeRoleCredentialsProvider.builder()
                .stsClient(client)
                .refreshRequest(request -> request.roleArn(target.roleARN())
                        .roleSessionName(session.substring(0, Math.min(session.length(), MAX_SESSION_NAME))))
                .build());
        this.cloudFormation = client(CloudFormationClient.builder(), target, traffic);
        this.channel = new NotificationChannel(
                settings, ownTopic, client(SqsClient.builder(), target), client(SnsClient.builder(), target));
    }

    private <B extends AwsClientBuilder<B, C>, C> C client(
            B builder, AwsTarget target, ExecutionInterceptor... interceptors) {
        role.ifPresent(builder::credentialsProvider);
        return AwsClientSupport.client(builder, target.region(), interceptors);
    }

    @Override
    public void close() {
        cloudFormation.close();
        channel.close();
        role.ifPresent(StsAssumeRoleCredentialsProvider::close);
        sts.ifPresent(StsClient::close);
    }
}
