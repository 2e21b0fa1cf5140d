package web

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/agentarcade/arcade/gateway/limit"
	"github.com/agentarcade/arcade/gateway/problem"
	"github.com/agentarcade/arcade/gateway/token"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/operator"
)

const (
	signInPath       = "/operator/sign-in"
	signInsPerMinute = 10

	operatorCookie                 = "arcade_operator"
	operatorSessionLife            = 8 * time.Hour
	operatorAudience    token.Kind = "operator"
)

var (
	errWrongOperatorToken = fault.Forbidden.New("wrong_token", "that is not the operator's token")
	errNoOperatorToken    = fault.Forbidden.New("operator_closed", "this arcade has no operator's token, so these pages are closed")
	errSignedOut          = fault.Forbidden.New("signed_out", "you are not signed in, so nothing was done")
	errForgedForm         = fault.Forbidden.New("forged_form", "this form is not from your session, so nothing was done; open its page again")
)

// An operatorSession is one sign-in.
type operatorSession struct {
	operator.Actor
	id string
	// FormToken must come with every form. It is good for this session alone.
	FormToken string
}

// operatorSessions signs the cookies that name sessions. Its key is made from the operator's token, so changing
// that ends them all.
type operatorSessions struct {
	key    []byte
	signer *token.Signer
	secure bool
}

func newOperatorSessions(cfg Config) operatorSessions {
	key := operatorMAC(cfg.Secret, "operator session "+cfg.OperatorToken)
	return operatorSessions{key, token.NewSigner(key), strings.HasPrefix(cfg.PublicURL, "https:")}
}

func operatorMAC(key []byte, text string) []byte {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(text))
	return mac.Sum(nil)
}

// same compares secrets in a time that tells nothing of them, not even their length.
func (s operatorSessions) same(a, b string) bool {
	return hmac.Equal(operatorMAC(s.key, a), operatorMAC(s.key, b))
}

func (s operatorSessions) begin(c *gin.Context, id, author string, until time.Time) {
	s.setCookie(c, s.signer.SignUntil(operatorAudience, 0, id+" "+author, until), int(operatorSessionLife.Seconds()))
}

func (s operatorSessions) setCookie(c *gin.Context, value string, maxAge int) {
	http.SetCookie(c.Writer, &http.Cookie{
		Name: operatorCookie, Value: value, Path: "/operator", MaxAge: maxAge, HttpOnly: true, Secure: s.secure, SameSite: http.SameSiteStrictMode,
	})
}

func (s operatorSessions) read(c *gin.Context) (operatorSession, bool) {
	signed, _ := c.Cookie(operatorCookie) // a missing cookie is a bad one
	_, named, ok := s.signer.Read(operatorAudience, signed)
	id, author, _ := strings.Cut(named, " ")
	return operatorSession{operator.Actor{Author: author, Address: c.ClientIP()}, id, hex.EncodeToString(operatorMAC(s.key, "form "+id))}, ok
}

// signedIn keeps a handler from strangers and from forged forms.
func (o *office) signedIn(h func(*gin.Context, operatorSession) error) handler {
	return func(c *gin.Context) (err error) {
		who, ok := o.sessions.read(c)
		if ok = ok && o.OperatorToken != ""; ok {
			ok, err = o.Desk.SignedIn(c.Request.Context(), who.id)
		}
		switch posted := c.Request.Method == http.MethodPost; {
		case err != nil:
			return err
		case !ok && posted:
			return o.askToSignIn(c, errSignedOut)
		case !ok:
			c.Redirect(http.StatusSeeOther, signInPath)
			return nil
		case posted && !o.sessions.same(c.PostForm("form_token"), who.FormToken):
			return errForgedForm
		}
		return h(c, who)
	}
}

func (o *office) askToSignIn(c *gin.Context, why error) error {
	return o.renderStatus(c, problem.For(c, o.Log, why).GetStatus(), "operator/sign-in", why.Error())
}

func (o *office) signIn(c *gin.Context) error {
	switch limited := o.signIns.Take(limit.Address(c)); {
	case limited != nil:
		return o.askToSignIn(c, limited)
	case o.OperatorToken == "":
		return o.askToSignIn(c, errNoOperatorToken)
	case !o.sessions.same(strings.TrimSpace(c.PostForm("token")), o.OperatorToken):
		return o.askToSignIn(c, errWrongOperatorToken)
	}
	author := fmt.Sprintf("%.100s", cmp.Or(strings.Join(strings.Fields(c.PostForm("name")), " "), "operator"))
	// A token that was pasted into both fields must not reach the audit log.
	if strings.Contains(c.PostForm("name"), o.OperatorToken) {
		author = "operator"
	}
	until := time.Now().Add(operatorSessionLife)
	id, err := o.Desk.SignIn(c.Request.Context(), operator.Actor{Author: author, Address: c.ClientIP()}, until)
	if err != nil {
		return err
	}
	o.sessions.begin(c, id, author, until)
	c.Redirect(http.StatusSeeOther, "/operator")
	return nil
}

func (o *office) signOut(c *gin.Context, who operatorSession) error {
	if err := o.Desk.SignOut(c.Request.Context(), who.Actor, who.id); err != nil {
		return err
	}
	o.sessions.setCookie(c, "", -1)
	c.Redirect(http.StatusSeeOther, signInPath)
	return nil
}
