import pytest

from prgate.code.changes import changed_code
from prgate.code.languages import language_by_path
from prgate.code.parsing import parse
from prgate.code.routes import handler_of, routes, routes_in
from prgate.system.git.change import open_change

# A file, and for each of its routes: the name, the handler and the guards in order.
CASES = {
    "flask_app.py": (
        """
bp = Blueprint("shop", __name__, url_prefix="/shop")

@bp.before_request
def load(): pass

@bp.route("/orders", methods=["GET", "POST"])
@login_required
@limit("5/s")
def orders(): pass

@mock.patch("shop.price")
def test_price(): pass

class Items(MethodView):
    decorators = [login_required]
    def delete(self): pass
    def helper(self): pass
""",
        [
            "GET|POST /shop/orders orders: load login_required limit",
            "Items.delete Items.delete: login_required MethodView",
        ],
    ),
    "fast.py": (
        """
router = APIRouter(prefix="/items", dependencies=[Depends(signed_in)])

@router.delete("/{id}", dependencies=[Depends(admin)])
def remove(id: int, user: CurrentUser, db: Annotated[Session, Depends(database)]): pass
""",
        ["DELETE /items/{id} remove: Depends Depends CurrentUser Depends"],
    ),
    "views.py": (
        """
from django.urls import path

def helper(request): pass

@login_required
def show(request, pk): helper(request)

class Edit(LoginRequiredMixin, UpdateView):
    model = Order

urlpatterns = [path("a/", staff_required(views.report)), path("b/", Other.as_view()), path("c/", include("c.urls"))]
""",
        [
            "show show: login_required",
            "Edit Edit: LoginRequiredMixin UpdateView",
            "ANY a/ views.report: staff_required",
            "ANY b/ Other:",
        ],
    ),
    "express.js": (
        """
const api = express.Router();
api.post("/login", login);
api.use(signedIn);
api.use("/admin", adminOnly);
api.delete("/admin/:id", [audit, limit(5)], asyncHandler(async (req, res) => {}));
api.route("/orders").get(list).post(validate, Orders.create.bind(this));
axios.post("/orders", order);
$.get("/orders", function (data) {});
app.get("port");
""",
        [
            "POST /login login:",
            "DELETE /admin/:id : signedIn adminOnly audit limit asyncHandler",
            "GET /orders list: signedIn",
            "POST /orders Orders.create: signedIn validate",
        ],
    ),
    "fastify.ts": (
        """
import Fastify from "fastify";
fastify.get("/a", { preHandler: [signedIn] }, async (request) => {});
fastify.route({ method: "PUT", url: "/b", handler: save });
fastify.addHook("onRequest", audit);
""",
        ["GET /a : audit signedIn", "PUT /b save: audit"],
    ),
    "nest.ts": (
        """
@Controller("orders")
@UseGuards(SignedIn)
export class Orders {
  @Roles("admin")
  @Delete(":id")
  remove(@Param("id") id: string) {}
}
""",
        ["DELETE orders/:id Orders.remove: Controller UseGuards Roles Param"],
    ),
    "trpc.ts": (
        "export const posts = router({ remove: protectedProcedure.input(schema).mutation(({ input }) => {}) });",
        ["POST remove : protectedProcedure"],
    ),
    "src/app/(shop)/api/orders/[id]/route.ts": (
        "export async function GET(request) {}\nexport const DELETE = withAuth(async () => {});\nfunction load() {}",
        ["GET /api/orders/[id] GET:", "DELETE /api/orders/[id] DELETE: withAuth"],
    ),
    "server/api/orders.post.ts": (
        "export default defineEventHandler(async (event) => {});",
        ["POST /api/orders : defineEventHandler"],
    ),
    "gin.go": (
        """package web
func Routes(r *gin.Engine, client Client) {
	r.POST("/login", login)
	api := r.Group("/api", signedIn)
	api.Use(audit())
	api.DELETE("/orders/:id", adminOnly, h.Remove)
	answer, err := client.Get("/orders", options)
}
""",
        ["POST /login login:", "DELETE /api/orders/:id h.Remove: signedIn audit adminOnly"],
    ),
    "chi.go": (
        """package web
func Routes(r chi.Router, mux *http.ServeMux) {
	r.Route("/orders", func(r chi.Router) {
		r.Use(signedIn)
		r.With(paged).Get("/", list)
	})
	r.Get("/about", about)
	mux.Handle("POST /pay", signedIn(http.HandlerFunc(pay)))
	mux.HandleFunc("/old", old).Methods(http.MethodPut)
}
""",
        [
            "GET /orders/ list: signedIn paged",
            "GET /about about:",
            "POST /pay pay: signedIn http.HandlerFunc",
            "PUT /old old:",
        ],
    ),
    "echo.go": (
        """package web
import "github.com/labstack/echo/v4"
func Routes(e *echo.Echo) {
	e.PUT("/a", save, signedIn)
}
""",
        ["PUT /a save: signedIn"],
    ),
    "plain.py": ("def get(key):\n    return cache.get('/a', None)\n", []),
}


def routes_of(path, text):
    return routes_in(parse(text, language_by_path(path).name, path), path)


@pytest.mark.parametrize("path", CASES)
def test_a_file_has_its_routes_with_their_guards_in_order(path):
    text, expected = CASES[path]
    found = [
        " ".join([route.name, f"{route.handler}:", *(guard.dotted or guard.value for guard in route.guards)])
        for route in routes_of(path, text)
    ]
    assert found == expected


def test_a_decorator_above_the_route_and_a_mixin_after_the_view_never_run():
    text = "import django\n@login_required\n@app.get('/a')\ndef a(): pass\nclass B(View, LoginRequiredMixin): pass\n"
    found = [[node.dotted for node in route.bypassed] for route in routes_of("a.py", text)]
    assert found == [["login_required"], ["LoginRequiredMixin"]]


def test_a_handler_is_found_in_another_file(repo):
    repo.base({})
    repo.commit(
        {
            "web/routes.js": "const Orders = require('./orders');\nrouter.get('/a', Orders.list.bind(this));\n",
            "web/orders.js": "class Orders {\n  list(req, res) {}\n}\nmodule.exports = new Orders();\n",
            "api/routes.go": 'package api\nfunc Add(r *gin.Engine) {\n\tr.GET("/a", orders.List)\n}\n',
            "api/lists.go": "package api\nfunc (o *OrderAPI) List(c C) {}\nfunc (u *UserAPI) List(c C) {}\n",
        }
    )
    with open_change(repo.path, "main", "change") as change:
        head = changed_code(change).head
        found = [repr(handler_of(head, path, routes(head, path)[0])) for path in ("web/routes.js", "api/routes.go")]
    assert found == ["web/orders.js:Orders.list", "api/lists.go:OrderAPI.List"]
