package dev.drover.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.drover.component.cloudformation.Aws;
import dev.drover.component.cloudformation.AwsSettings;
import dev.drover.component.cloudformation.CloudFormationComponent;
import dev.drover.component.cloudformation.NotificationDataFormat;
import dev.drover.component.model.Backoff;
import dev.drover.component.run.Guard;
import dev.drover.stacks.StackKind;
import dev.drover.stacks.StackPolicy;
import dev.drover.stacks.Stacks;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.core.type.AnnotatedTypeMetadata;
import software.amazon.awssdk.services.sqs.SqsClient;

/** The beans of the stacks capability. Without it, no AWS client is made. */
@Configuration(proxyBeanMethods = false)
@Conditional(StacksWiring.Enabled.class)
class StacksWiring {
    private static final Duration MAX_RETRY_DELAY = Duration.ofMinutes(15);

    static final class Enabled implements Condition {
        @Override
        public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
            return Binder.get(context.getEnvironment())
                    .bind("drover", Settings.class)
                    .get()
                    .enabled()
                    .contains(Capability.STACKS);
        }
    }

    private final List<StackKind> kinds = new ArrayList<>();

    StacksWiring() throws IOException {
        for (Resource mapping :
                new PathMatchingResourcePatternResolver().getResources("classpath:routes/stacks/*.kind.yaml")) {
            Resource template =
                    mapping.createRelative(requireNonNull(mapping.getFilename()).replace(".kind.", ".template."));
            kinds.add(new StackKind(mapping.getContentAsString(UTF_8), template.getContentAsString(UTF_8)));
        }
    }

    /** The stock {@code aws2-sqs} component picks this up too. */
    @Bean
    SqsClient sqsClient(Settings settings) {
        return Aws.client(SqsClient.builder(), settings.stacks().region());
    }

    @Bean("aws2-cloudformation")
    CloudFormationComponent cloudFormation(Settings all, SqsClient sqs, Guard guard) {
        Settings.StackSettings settings = all.stacks();
        List<String> types = kinds.stream().map(StackKind::type).toList();
        return new CloudFormationComponent(
                new AwsSettings(
                        settings.region(),
                        settings.prefix(),
                        types,
                        settings.queue(),
                        settings.deadLetterQueue(),
                        settings.topic(),
                        settings.serviceRole(),
                        settings.requestsPerSecond()),
                sqs,
                guard);
    }

    @Bean
    NotificationDataFormat stackNotifications() {
        return new NotificationDataFormat();
    }

    @Bean
    Stacks stacks(Settings all) {
        Settings.StackSettings settings = all.stacks();
        return new Stacks(
                kinds,
                new StackPolicy(
                        settings.prefix(),
                        settings.region(),
                        settings.trustedNamespaces(),
                        settings.defaultNamespace(),
                        settings.bucket(),
                        settings.attempts(),
                        new Backoff(settings.retryDelay(), MAX_RETRY_DELAY)));
    }
}
