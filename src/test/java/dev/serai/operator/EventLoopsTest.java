package dev.serai.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.dns.AddressResolverOptions;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetSocket;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class EventLoopsTest {
    @Test
    void aMembersNameThatNeverResolvesHoldsUpNoOtherMember() throws Exception {
        InetAddress loopback = InetAddress.getByName("127.0.0.1");
        try (DatagramSocket silent = new DatagramSocket(0, loopback);
                ServerSocket member = new ServerSocket(0, 1, loopback)) {
            silent.setSoTimeout(60_000);
            Vertx loops = EventLoops.forMembers(new AddressResolverOptions()
                    .addServer("127.0.0.1:" + silent.getLocalPort())
                    .setHostsValue(Buffer.buffer("127.0.0.1 well.test"))
                    .setQueryTimeout(600_000));
            try {
                NetClient client = loops.createNetClient();
                Future<NetSocket> hanging = client.connect(member.getLocalPort(), "hanging.test");
                silent.receive(new DatagramPacket(new byte[512], 512));

                assertThat(client.connect(member.getLocalPort(), "well.test")
                                .toCompletionStage()
                                .toCompletableFuture())
                        .succeedsWithin(Duration.ofMinutes(1));
                assertThat(hanging.isComplete()).isFalse();
            } finally {
                loops.close();
            }
        }
    }
}
