package dev.serai.camel;

import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriParams;
import org.jspecify.annotations.Nullable;

/** The options of a {@code cluster:} endpoint, as Camel binds them: null where a route gives none. */
@UriParams
public final class ClusterConfiguration {
    @UriParam(
            enums = "home,user,member,fleet",
            defaultValue = "home",
            description = "The cluster to use: Serai's own, the one of --user-kubeconfig, the member that the "
                    + "message is about, or the fleet, which holds the members as objects.")
    private @Nullable String cluster;

    @UriParam(
            description =
                    "Kind.group, or Kind in the core group. In a step it may be an expression if group is " + "given.")
    private @Nullable String kind;

    @UriParam(
            label = "producer",
            description = "The API group, declared whole, where the kind is known only at run time.")
    private @Nullable String group;

    @UriParam(description = "The namespace. A constant narrows the cache and the RBAC.")
    private @Nullable String namespace;

    @UriParam(description = "The object's name. A constant narrows the cache and the RBAC.")
    private @Nullable String name;

    @UriParam(description = "A label selector as for kubectl. A constant narrows the cache.")
    private @Nullable String selector;

    @UriParam(
            label = "consumer",
            defaultValue = "8",
            description = "watch, members: how many objects are worked on at once.")
    private @Nullable Integer workers;

    @UriParam(
            label = "consumer",
            defaultValue = "true",
            description = "watch: whether the route gets a message when an object is deleted.")
    private @Nullable Boolean deletions;

    @UriParam(
            label = "consumer",
            defaultValue = "false",
            description = "watch: one message, a snapshot, for all changes since the last.")
    private @Nullable Boolean batch;

    @UriParam(
            label = "consumer",
            description =
                    "admit: comma-separated kinds. Batch watch: comma-separated entries of the form Kind.group in NAMESPACE with SELECTOR; the last two parts are optional.")
    private @Nullable String kinds;

    @UriParam(label = "consumer", description = "Batch watch: also every kind whose CRD has this label.")
    private @Nullable String crdLabel;

    @UriParam(
            label = "consumer",
            defaultValue = "0",
            description =
                    "watch: the least milliseconds from a pass over an object, or a batch that wrote, to the next.")
    private @Nullable Integer interval;

    @UriParam(
            label = "consumer",
            defaultValue = "0",
            description = "Batch watch: the most bytes a second to write, on average; 0 for no limit.")
    private @Nullable Integer writeRate;

    @UriParam(
            description =
                    "get, list, apply and a batch watch: comma-separated entries of the form PATH of Kind.group, where "
                            + "the kind is optional. A change to those fields alone brings no pass.")
    private @Nullable String ignore;

    @UriParam(
            label = "producer",
            defaultValue = "false",
            description = "get, and list on a member: ask the server instead of the cache.")
    private @Nullable Boolean live;

    @UriParam(label = "producer", description = "list: an indexed, dotted path that must hold value.")
    private @Nullable String field;

    @UriParam(
            label = "producer",
            description = "list: what field must hold. patch: what to set. status: further fields.")
    private @Nullable String value;

    @UriParam(label = "producer", description = "condition: its type. event: Normal or Warning.")
    private @Nullable String type;

    @UriParam(label = "producer", description = "condition: True, False or Unknown.")
    private @Nullable String status;

    @UriParam(label = "producer", description = "condition, event: one word in CamelCase.")
    private @Nullable String reason;

    @UriParam(label = "producer", description = "condition, event, warn, deny: what to tell the user.")
    private @Nullable String message;

    @UriParam(label = "producer", description = "finalizer: the one to add.")
    private @Nullable String add;

    @UriParam(
            label = "producer",
            description = "finalizer: the one to remove. patch: a JSON pointer to the field to remove.")
    private @Nullable String remove;

    @UriParam(
            label = "producer",
            defaultValue = "spec",
            description = "apply: comma-separated dotted paths that are replaced whole; the rest is merged.")
    private @Nullable String whole;

    @UriParam(
            label = "producer",
            defaultValue = "false",
            description = "apply: delete the object once a pass over its owner, in which nothing fails, no longer "
                    + "applies it.")
    private @Nullable Boolean owned;

    @UriParam(
            description =
                    "admit: the webhook's HTTP path. patch: a JSON pointer to the field, whose keys may be expressions.")
    private @Nullable String path;

    @UriParam(
            label = "consumer",
            defaultValue = "CREATE,UPDATE",
            description = "admit: which of CREATE, UPDATE, DELETE and CONNECT to hear.")
    private @Nullable String operations;

    @UriParam(label = "producer", defaultValue = "403", description = "deny: the HTTP status of the refusal.")
    private @Nullable Integer code;

    @UriParam(
            label = "consumer",
            defaultValue = "false",
            description = "admit: also every kind of policy in the catalogue.")
    private @Nullable Boolean policies;

    @UriParam(
            label = "consumer",
            defaultValue = "false",
            description = "admit: the route patches nothing, and is asked after all those that may.")
    private @Nullable Boolean validating;

    @UriParam(label = "producer", description = "requeue: the time of the next pass, as in RFC 3339; now if left out.")
    private @Nullable String at;

    @UriParam(label = "producer", description = "requeue: how long after that time, such as 90s, 1h30m or 7d.")
    private @Nullable String after;

    public @Nullable String getCluster() {
        return cluster;
    }

    public void setCluster(String cluster) {
        this.cluster = cluster;
    }

    public @Nullable String getKind() {
        return kind;
    }

    public void setKind(String kind) {
        this.kind = kind;
    }

    public @Nullable String getGroup() {
        return group;
    }

    public void setGroup(String group) {
        this.group = group;
    }

    public @Nullable String getNamespace() {
        return namespace;
    }

    public void setNamespace(String namespace) {
        this.namespace = namespace;
    }

    public @Nullable String getName() {
        return name;
    }

    public void setName(String name) {
        this.name = name;
    }

    public @Nullable String getSelector() {
        return selector;
    }

    public void setSelector(String selector) {
        this.selector = selector;
    }

    public @Nullable Integer getWorkers() {
        return workers;
    }

    public void setWorkers(Integer workers) {
        this.workers = workers;
    }

    public @Nullable Boolean getDeletions() {
        return deletions;
    }

    public void setDeletions(Boolean deletions) {
        this.deletions = deletions;
    }

    public @Nullable Boolean getBatch() {
        return batch;
    }

    public void setBatch(Boolean batch) {
        this.batch = batch;
    }

    public @Nullable String getKinds() {
        return kinds;
    }

    public void setKinds(String kinds) {
        this.kinds = kinds;
    }

    public @Nullable String getCrdLabel() {
        return crdLabel;
    }

    public void setCrdLabel(String crdLabel) {
        this.crdLabel = crdLabel;
    }

    public @Nullable Integer getInterval() {
        return interval;
    }

    public void setInterval(Integer interval) {
        this.interval = interval;
    }

    public @Nullable String getIgnore() {
        return ignore;
    }

    public void setIgnore(String ignore) {
        this.ignore = ignore;
    }

    public @Nullable Integer getWriteRate() {
        return writeRate;
    }

    public void setWriteRate(Integer writeRate) {
        this.writeRate = writeRate;
    }

    public @Nullable Boolean getLive() {
        return live;
    }

    public void setLive(Boolean live) {
        this.live = live;
    }

    public @Nullable String getField() {
        return field;
    }

    public void setField(String field) {
        this.field = field;
    }

    public @Nullable String getValue() {
        return value;
    }

    public void setValue(String value) {
        this.value = value;
    }

    public @Nullable String getType() {
        return type;
    }

    public void setType(String type) {
        this.type = type;
    }

    public @Nullable String getStatus() {
        return status;
    }

    public void setStatus(String status) {
        this.status = status;
    }

    public @Nullable String getReason() {
        return reason;
    }

    public void setReason(String reason) {
        this.reason = reason;
    }

    public @Nullable String getMessage() {
        return message;
    }

    public void setMessage(String message) {
        this.message = message;
    }

    public @Nullable String getAdd() {
        return add;
    }

    public void setAdd(String add) {
        this.add = add;
    }

    public @Nullable String getRemove() {
        return remove;
    }

    public void setRemove(String remove) {
        this.remove = remove;
    }

    public @Nullable String getWhole() {
        return whole;
    }

    public void setWhole(String whole) {
        this.whole = whole;
    }

    public @Nullable Boolean getOwned() {
        return owned;
    }

    public void setOwned(Boolean owned) {
        this.owned = owned;
    }

    public @Nullable String getPath() {
        return path;
    }

    public void setPath(String path) {
        this.path = path;
    }

    public @Nullable String getOperations() {
        return operations;
    }

    public void setOperations(String operations) {
        this.operations = operations;
    }

    public @Nullable Integer getCode() {
        return code;
    }

    public void setCode(Integer code) {
        this.code = code;
    }

    public @Nullable Boolean getPolicies() {
        return policies;
    }

    public void setPolicies(Boolean policies) {
        this.policies = policies;
    }

    public @Nullable Boolean getValidating() {
        return validating;
    }

    public void setValidating(Boolean validating) {
        this.validating = validating;
    }

    public @Nullable String getAt() {
        return at;
    }

    public void setAt(String at) {
        this.at = at;
    }

    public @Nullable String getAfter() {
        return after;
    }

    public void setAfter(String after) {
        this.after = after;
    }
}
