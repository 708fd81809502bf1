package sandbox

import (
	"cmp"
	"context"
	"crypto/rand"
	_ "embed"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
)

const loopback = "127.0.0.1"

//go:embed stages.yaml
var kwokStages []byte

func (s *Sandbox) path(name string) string { return filepath.Join(s.Dir, name) }

func (s *Sandbox) write(name string, content []byte) error {
	return os.WriteFile(s.path(name), content, 0o600)
}

func (s *Sandbox) startAPIServer(ctx context.Context) error {
	ports, err := freePorts(3)
	if err != nil {
		return err
	}
	etcd, peer, server := "http://"+loopback+":"+ports[0], "http://"+loopback+":"+ports[1], "https://"+loopback+":"+ports[2]
	s.etcd = etcd
	token := rand.Text()
	if err := s.writeCredentials(token); err != nil {
		return err
	}
	kubeconfig, err := s.writeKubeconfig("admin", server, token)
	if err != nil {
		return err
	}

	_, err = s.run("etcd", "--data-dir="+s.path("etcd"), "--unsafe-no-fsync", "--log-level=error",
		"--listen-client-urls="+etcd, "--advertise-client-urls="+etcd,
		"--listen-peer-urls="+peer, "--initial-advertise-peer-urls="+peer, "--initial-cluster=default="+peer)
	if err != nil {
		return err
	}
	var skipped, apis string
	if s.options.NativeGangs {
		apis = "scheduling.k8s.io/v1beta1=true,scheduling.k8s.io/v1alpha3=true"
	}
	if s.options.Measured {
		skipped = "TaintNodesByCondition"
	}
	s.APIServer, err = s.run("kube-apiserver", "--etcd-servers="+etcd, s.featureGates(), "--runtime-config="+apis, "--disable-admission-plugins="+skipped,
		"--bind-address="+loopback, "--advertise-address="+loopback, "--secure-port="+ports[2], "--endpoint-reconciler-type=none",
		"--tls-cert-file="+s.path("server.crt"), "--tls-private-key-file="+s.path("server.key"),
		"--event-ttl="+cmp.Or(s.options.EventTTL, time.Hour).String(), "--delete-collection-workers=16",
		"--token-auth-file="+s.path("tokens.csv"), "--authorization-mode=RBAC",
		"--service-account-key-file="+s.path("accounts.key"), "--service-account-signing-key-file="+s.path("accounts.key"),
		"--service-account-issuer="+server, "--service-cluster-ip-range=10.96.0.0/16")
	if err != nil {
		return err
	}
	if s.Cluster, err = Connect(kubeconfig); err != nil {
		return err
	}
	return s.awaitAPIServer(ctx, "/readyz")
}

func (s *Sandbox) featureGates() string {
	if s.options.NativeGangs {
		return "--feature-gates=GenericWorkload=true,WorkloadWithJob=true,TopologyAwareWorkloadScheduling=true,DRAWorkloadResourceClaims=true"
	}
	return "--feature-gates="
}

func (s *Sandbox) awaitAPIServer(ctx context.Context, check string) error {
	admin, err := rest.HTTPClientFor(s.Config)
	if err != nil {
		return err
	}
	return s.APIServer.await(ctx, answers(admin, s.Config.Host+check))
}

// StopControllers ends Kubernetes' controllers and the simulated kubelets, so that objects stay as a test writes them.
func (s *Sandbox) StopControllers() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, process := range s.processes {
		if name := filepath.Base(process.command.Path); name == "kube-controller-manager" || name == "kwok" {
			process.Kill()
		}
	}
}

// RestartAPIServer kills the API server, starts it again, and waits until it serves. Under load it may take far longer to call itself ready.
func (s *Sandbox) RestartAPIServer(ctx context.Context) (err error) {
	s.APIServer.Kill()
	if s.APIServer, err = s.run("kube-apiserver", s.APIServer.command.Args[1:]...); err != nil {
		return err
	}
	return s.awaitAPIServer(ctx, "/readyz/etcd")
}

func (s *Sandbox) writeCredentials(adminToken string) error {
	certificate, key, err := cert.GenerateSelfSignedCertKey(loopback, nil, nil)
	accountKey, accountErr := keyutil.MakeEllipticPrivateKeyPEM()
	return errors.Join(err, accountErr,
		s.write("server.crt", certificate), s.write("server.key", key), s.write("accounts.key", accountKey),
		s.write("tokens.csv", []byte(adminToken+",admin,admin,system:masters\n")))
}

func (s *Sandbox) writeKubeconfig(user, server, token string) (string, error) {
	path := s.path(user + ".kubeconfig")
	return path, clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{"sandbox": {Server: server, CertificateAuthority: s.path("server.crt")}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{user: {Token: token}},
		Contexts:       map[string]*clientcmdapi.Context{"sandbox": {Cluster: "sandbox", AuthInfo: user}},
		CurrentContext: "sandbox",
	}, path)
}

// startControllers starts the rest of the control plane, none of which listens on a port.
// Heartbeats are quicker than a real cluster's, so that a frozen node is noticed in 20 s.
func (s *Sandbox) startControllers(context.Context) error {
	if err := s.write("stages.yaml", kwokStages); err != nil {
		return err
	}
	lease, grace := "8", "20s"
	if s.options.Measured {
		lease, grace = "7200", "2h"
	}
	kubeconfig := "--kubeconfig=" + s.Kubeconfig
	common := slices.Clip(append(s.RateLimits(), kubeconfig, s.featureGates(), "--secure-port=0", "--leader-elect=false"))
	_, controllersErr := s.run("kube-controller-manager",
		append(common, "--node-monitor-period=1s", "--node-monitor-grace-period="+grace, "--flex-volume-plugin-dir="+s.path("flex"),
			"--service-account-private-key-file="+s.path("accounts.key"))...)
	_, kwokErr := s.run("kwok", kubeconfig, "--config="+s.path("stages.yaml"), "--node-lease-duration-seconds="+lease, "--manage-nodes-with-label-selector=!"+frozenLabel)
	var err error
	s.Scheduler, err = s.run("kube-scheduler", common...)
	return errors.Join(controllersErr, kwokErr, err)
}
