// Runs at the end of each of formgrader's pages in a course; nbgrader_pages.py puts it there.
// $, createModal, GradeUI, views and the like are formgrader's own.
(() => {
  const course = JSON.parse(document.currentScript.dataset.course);
  const assignment = window.assignment_id; // undefined on a page that lists several
  const isLab = course.labs.includes(assignment);

  // Text, with each `command` set as code.
  function paragraph(text) {
    const parts = text.split("`").map((part, at) => $(at % 2 ? "<code>" : "<span>").text(part));
    return $("<p>").append(parts);
  }

  function showRefusal(message) {
    return createModal("error-modal", "Nothing was changed", paragraph(message));
  }

  // Of a button's failures, only a refusal has no traceback.
  function explainButtons() {
    const original = createLogModal;
    window.createLogModal = (id, title, message, log, error) =>
      id === "error-modal" && !error ? showRefusal(log) : original(id, title, message, log, error);
  }

  // Formgrader shows an edit before it is saved, and never looks at the answer.
  function explainEdits() {
    $(document).ajaxError((event, request) => {
      if (request.status !== 409) return;
      $(".modal").removeClass("fade").modal("hide");
      $(".modal-backdrop").remove();
      $("#main-table").parent().DataTable().destroy();
      (window.loadAssignments || window.loadStudents)();
      showRefusal(request.responseJSON.message);
    });
  }

  function explainList() {
    let note =
      "For a labkit lab, a score here leaves out any late penalty, and counts an unmarked step " +
      "as 0. For the grades, and who has none yet, run `labkit export`.";
    if (window.loadAssignments) {
      note =
        "For a labkit lab, use `labkit release LAB`, `labkit grade LAB` and " +
        "`labkit feedback LAB`. Its due date and extensions are in `course.toml`.";
    } else if (window.loadStudents) {
      note = `Add and edit students in \`roster.csv\`. ${note}`;
    } else if (window.loadSubmissions && isLab) {
      const advice = `To grade all new work, run \`labkit grade ${assignment}\`.`;
      $("#collapseOne .panel-body").empty().append(paragraph(advice));
    }
    $(".breadcrumb").after($('<div class="alert alert-info">').append(paragraph(note)));
    if (course.mistake) {
      $(".breadcrumb").after($('<div class="alert alert-danger">').text(course.mistake));
    }
  }

  function explainScore(view) {
    const row = view.model.attributes;
    const remarks = course.penalties
      .filter(([lab, student]) =>
        window.loadStudents ? student === row.id : student === row.student && lab === row.name,
      )
      .map(([lab, , points]) => `before a late penalty of ${points} in ${lab}`);
    if (row.student && row.needs_manual_grade && course.labs.includes(row.name)) {
      remarks.push("needs your mark");
    }
    view.$el.find(".labkit-remark").remove();
    for (const remark of remarks) {
      view.$el.find("td.score").append($('<div class="labkit-remark small">').text(remark));
    }
  }

  // Why a box cannot be saved as it was typed, or nothing.
  function objection(box, least, most) {
    if (box.validity.badInput) return "Not saved: type a number.";
    if (box.value === "" || (least <= box.valueAsNumber && box.valueAsNumber <= most)) return "";
    const range = most === Infinity ? "extra credit is 0 or more" : `a mark is from 0 to ${most}`;
    return `Not saved: ${range}. To add or deduct points, use "The whole lab", below.`;
  }

  function showObjection(view, message) {
    view.$el.find(".labkit-objection").remove();
    if (!message) return;
    const line = $('<div class="labkit-objection alert alert-danger" role="alert">').text(message);
    view.$el.find(".panel-heading").after(line.css({ clear: "both", margin: 0 }));
  }

  // Formgrader says nothing when a save fails, as it does for work that has been withdrawn.
  function reportFailures(View) {
    const failed = "Not saved: formgrader did not take this. Reload the page, and enter it again.";
    const initialize = View.prototype.initialize;
    View.prototype.initialize = function () {
      initialize.call(this);
      this.listenTo(this.model, "error", () => showObjection(this, failed));
    };
  }

  // Or saving one box would undo what `labkit mark` has since put into the box beside it.
  function refreshOnReturn() {
    $(window).on("focus", () => {
      for (const rows of [formgrader.grades, formgrader.comments]) {
        if (rows?.loaded) rows.fetch({ data: { submission_id } });
      }
    });
  }

  // Formgrader's own boxes change a number to fit between 0 and the cell's points.
  function takeMarksAsTyped() {
    GradeUI.prototype.save = function () {
      const [score, extra] = [this.$score[0], this.$extra_credit[0]];
      const isWhole = this.model.get("name") === course.wholeLab;
      const least = isWhole ? -Infinity : 0;
      const most = isWhole ? Infinity : this.model.get("max_score");
      const message = objection(score, least, most) || objection(extra, least, Infinity);
      showObjection(this, message);
      if (message) return;
      const number = (box) => (box.value === "" ? null : box.valueAsNumber);
      this.model.save({ manual_score: number(score), extra_credit: number(extra) });
    };
    const render = GradeUI.prototype.render;
    GradeUI.prototype.render = function () {
      render.call(this);
      showObjection(this, "");
      // Formgrader offers Resolve for a score, but not for extra credit alone.
      if (this.model.get("needs_manual_grade") && this.model.get("extra_credit")) {
        this.$mark_graded.show();
      }
    };
    // After either button, drop whatever was typed and not saved.
    $(document).on("click", ".full-credit, .no-credit", (event) => {
      formgrader.grade_uis.find((view) => view.el?.contains(event.target)).render();
    });
    $(".score, .extra-credit").attr("step", "any").css("width", "5em");
  }

  function labelWholeLab() {
    const score = $(`#${course.wholeLab}`);
    const extra = $(`#${course.wholeLab}_extra_credit`);
    const cell = score.parents(".nbgrader_cell");
    cell.find(".full-credit, .no-credit").remove();
    cell.find(".nbgrader-label").text("The whole lab");
    score[0].previousSibling.textContent = " Add or deduct";
    score[0].nextSibling.textContent = "";
    extra[0].nextSibling.textContent = " (extra credit, or from labkit mark)";
  }

  function keepCommentsPlain() {
    const initialize = CommentUI.prototype.initialize;
    CommentUI.prototype.initialize = function () {
      initialize.call(this);
      this.$comment.attr("placeholder", "A comment for the student, in plain text");
    };
  }

  if (window.GradeUI) {
    if (!isLab) return;
    takeMarksAsTyped();
    labelWholeLab();
    keepCommentsPlain();
    reportFailures(GradeUI);
    reportFailures(CommentUI);
    refreshOnReturn();
  } else if (isLab || !assignment) {
    explainButtons();
    explainEdits();
    explainList();
    $(document).ajaxStop(() => views.forEach(explainScore));
  }
})();
