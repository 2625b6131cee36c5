package dev.drover.sandbox;

import dev.drover.sandbox.cloudformation.FakeCloudFormation;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.sns.SnsClient;

/**
 * Provides AWS on loopback: the emulator moto serves SNS, SQS and S3, and {@link FakeCloudFormation} serves
 * CloudFormation.
 */
public final class LocalAws implements AutoCloseable {
    private static final String DUMMY = "dummy";

    private final String motoUrl;
    private final FakeCloudFormation cloudFormation;

    public LocalAws(Workspace workspace) {
        this(startMoto(workspace));
    }

    /** Starts the fake CloudFormation beside a moto that runs already. */
    public LocalAws(String motoUrl) {
        this.motoUrl = motoUrl;
        SnsClient sns = client(SnsClient.builder());
        S3Client s3 = client(S3Client.builder());
        cloudFormation = Workspace.io(() -> new FakeCloudFormation(
                (topic, message) -> sns.publish(request -> request.topicArn(topic)
                        .subject("AWS CloudFormation Notification")
                        .message(message)),
                url -> {
                    // The path of a template's URL is /BUCKET/KEY.
                    String[] path = URI.create(url).getPath().split("/", 3);
                    return s3.getObjectAsBytes(
                                    request -> request.bucket(path[1]).key(path[2]))
                            .asUtf8String();
                }));
    }

    public String motoUrl() {
        return motoUrl;
    }

    /** Starts moto alone, and returns its URL. */
    public static String startMoto(Workspace workspace) {
        int port = Loopback.freePort();
        String url = "http://" + Loopback.HOST + ":" + port;
        Map<String, String> variables = new HashMap<>(variables(url));
        // Otherwise moto would read the first label of the host name that Pods use for it as a bucket name.
        variables.put("S3_IGNORE_SUBDOMAIN_BUCKETNAME", "true");
        Process moto = workspace.start(
                "moto",
                variables,
                List.of(Tools.aws("moto_server").toString(), "--host=" + Loopback.HOST, "--port=" + port));
        Await.untilServerReady(
                "moto", moto, workspace.log("moto"), () -> Loopback.httpStatus(port, "/moto-api/data.json") == 200);
        return url;
    }

    public FakeCloudFormation cloudFormation() {
        return cloudFormation;
    }

    /** Returns the environment variables for an operator that uses moto's own CloudFormation. */
    public Map<String, String> motoEnvironment() {
        return variables(motoUrl);
    }

    /** Returns the environment variables for an operator that uses the fake CloudFormation. */
    public Map<String, String> environment() {
        Map<String, String> variables = new HashMap<>(variables(motoUrl));
        variables.put("AWS_ENDPOINT_URL_CLOUDFORMATION", cloudFormationUrl());
        return variables;
    }

    public String cloudFormationUrl() {
        return "http://" + Loopback.HOST + ":" + cloudFormation.port();
    }

    /** Builds a client for moto that ignores the user's AWS profiles. */
    public <B extends AwsClientBuilder<B, C>, C> C client(B builder) {
        return client(builder, motoUrl);
    }

    public static <B extends AwsClientBuilder<B, C>, C> C client(B builder, String motoUrl) {
        return builder.region(Region.of(FakeCloudFormation.REGION))
                .endpointOverride(URI.create(motoUrl))
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create(DUMMY, DUMMY)))
                .overrideConfiguration(options -> options.defaultProfileFile(
                                ProfileFile.aggregator().build())
                        .addExecutionInterceptor(new TopicRegionSigning()))
                .build();
    }

    public static Map<String, String> variables(String motoUrl) {
        return Map.of(
                "AWS_REGION",
                FakeCloudFormation.REGION,
                "AWS_ENDPOINT_URL",
                motoUrl,
                "AWS_ACCESS_KEY_ID",
                DUMMY,
                "AWS_SECRET_ACCESS_KEY",
                DUMMY,
                "AWS_EC2_METADATA_DISABLED",
                "true",
                "AWS_CONFIG_FILE",
                "/dev/null",
                "AWS_SHARED_CREDENTIALS_FILE",
                "/dev/null");
    }

    @Override
    public void close() {
        cloudFormation.close();
    }
}
