package dashboard

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
)

var wellFormed = regexp.MustCompile(`^[A-Z2-7]{26,}$`)

// secretPath returns the start of every address. Other users of a login node can reach loopback too, and a secret keeps them from
// reading with this user's rights. A chosen port keeps its secret in a private file, so that links outlast a restart.
func secretPath(port uint16) (string, error) {
	secret := rand.Text()
	if port == 0 {
		return "/" + secret, nil
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no place to keep the address of port %d: %w", port, err)
	}
	file := filepath.Join(cache, "kubectl-batch", fmt.Sprint("dashboard-", port))
	switch kept, err := os.ReadFile(file); {
	case wellFormed.Match(kept):
		return "/" + string(kept), nil
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return "", err
	}
	return "/" + secret, errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(secret), 0o600))
}
