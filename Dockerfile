# Untried: no test builds or runs this image. It wraps the archive, which is tested.
FROM eclipse-temurin:17-jdk AS build
WORKDIR /source
COPY . .
RUN ./mvnw -q -B -Ppackages -DserverOnly -DskipTests -Dmaven.javadoc.skip -pl server -am package \
 && mkdir /opt/doorbuster \
 && tar -xzf server/target/doorbuster-*.tar.gz --strip-components=1 -C /opt/doorbuster

FROM eclipse-temurin:17-jre
RUN useradd --system --uid 10001 doorbuster && install -d -o doorbuster /data
COPY --from=build /opt/doorbuster /opt/doorbuster
USER 10001
ENV DOORBUSTER_HOST=0.0.0.0 DOORBUSTER_DATA=/data JAVA_OPTS=-XX:MaxRAMPercentage=60
VOLUME /data
EXPOSE 8080
# The base image's own entry point adds private certificates, under USE_SYSTEM_CA_CERTS.
ENTRYPOINT ["/__cacert_entrypoint.sh", "/opt/doorbuster/bin/doorbuster"]
CMD ["serve"]
