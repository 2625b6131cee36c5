package dev.drover.sandbox;

import software.amazon.awssdk.arns.Arn;
import software.amazon.awssdk.auth.signer.AwsSignerExecutionAttribute;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sns.model.PublishRequest;

/** Signs each message for the region of its topic, since moto looks for a topic only in the region of the signature. */
final class TopicRegionSigning implements ExecutionInterceptor {
    @Override
    @SuppressWarnings("deprecation") // The attribute's successor can be set only for a whole client.
    public void afterMarshalling(Context.AfterMarshalling context, ExecutionAttributes attributes) {
        if (context.request() instanceof PublishRequest publish) {
            Arn.tryFromString(publish.topicArn())
                    .flatMap(Arn::region)
                    .ifPresent(region ->
                            attributes.putAttribute(AwsSignerExecutionAttribute.SIGNING_REGION, Region.of(region)));
        }
    }
}
