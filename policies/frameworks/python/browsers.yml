sinks:
  ssrf: |
    {playwright,pyppeteer}.**.goto(0|url)
    selenium.webdriver.*.get
    ?.page.goto
    weasyprint.HTML(url)
    pdfkit.from_url
    yt_dlp.YoutubeDL.{download,extract_info}
