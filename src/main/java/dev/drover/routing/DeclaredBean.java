package dev.drover.routing;

import dev.drover.component.model.DroverException;
import dev.drover.engine.run.Lazy;
import dev.drover.routing.source.InvalidFilesException;
import dev.drover.routing.source.RouteElement;
import java.util.Optional;
import org.apache.camel.CamelContext;
import org.apache.camel.CamelContextAware;
import org.apache.camel.model.BeanFactoryDefinition;
import org.apache.camel.model.BeanModelHelper;
import org.apache.camel.support.ObjectHelper;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates one bean from its declaration, and closes it. */
final class DeclaredBean {

    private static final Logger LOG = LoggerFactory.getLogger(DeclaredBean.class);

    private final RouteElement element;
    private final BeanFactoryDefinition<?> definition;
    private final CamelContext camel;
    private final Lazy<Object> instance = new Lazy<>(this::create);
    private boolean creating;

    DeclaredBean(RouteElement element, BeanFactoryDefinition<?> definition, CamelContext camel) {
        this.element = element;
        this.definition = definition;
        this.camel = camel;
    }

    Object instance() {
        return instance.get();
    }

    Optional<Class<?>> declaredClass() {
        return definition.getFactoryMethod() == null
                ? Optional.ofNullable(camel.getClassResolver()
                        .resolveClass(definition.getType().replaceFirst("^#(class|type):", "")))
                : Optional.empty();
    }

    /** Returns the number of beans that this bean uses. A bean has more of them than any bean that it uses. */
    int dependencies() {
        return element.beans().size();
    }

    void close() {
        instance.ifCreated(bean -> {
            // A type of the form #type:CLASS names a bean that exists anyway, and that others still use.
            if (definition.getType().startsWith("#") && !definition.getType().startsWith("#class:")) {
                return;
            }
            try {
                if (definition.getDestroyMethod() != null) {
                    ObjectHelper.invokeMethodSafe(definition.getDestroyMethod(), bean);
                } else if (bean instanceof AutoCloseable closeable) {
                    closeable.close();
                }
            } catch (Exception e) {
                LOG.warn("{}: The {} cannot be closed: {}", element.location(), element, DroverException.describe(e));
            }
        });
    }

    private Object create() {
        if (creating) {
            throw new InvalidFilesException(element.location().error("The %s needs itself to be created.", element));
        }
        creating = true;
        try {
            Object bean = BeanModelHelper.newInstance(definition, camel);
            CamelContextAware.trySetCamelContext(bean, camel);
            if (definition.getInitMethod() != null) {
                ObjectHelper.invokeMethodSafe(definition.getInitMethod(), bean);
            }
            return bean;
        } catch (Exception | LinkageError e) {
            throw InvalidFilesException.causing(e)
                    .orElseGet(() -> new InvalidFilesException(element.location()
                            .error("Camel cannot create the %s: %s", element, DroverException.describe(e))));
        } finally {
            creating = false;
        }
    }
}
